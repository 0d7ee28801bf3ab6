"""All that a published site says, and the checks on a translation of it."""

import json
import re
from pathlib import Path
from typing import Any

from lbfast._errors import Error
from lbfast._io import json_values
from lbfast._messages import shown, warn

ENGLISH = Path(__file__).with_name("page") / "play" / "wording.json"
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z]{4})?(-[A-Za-z]{2}|-[0-9]{3})?")
BLANK = re.compile(r"\{(\w+)\}")


class Wording:
    """`text` is the file. `phrases` has them by name, in English where the file has none."""

    def __init__(self, text: str | None = None) -> None:
        english = ENGLISH.read_text("utf-8")
        self.text = english if text is None else text
        self.phrases: dict[str, Any] = json.loads(english)
        given, *more = *json_values(self.text), None
        if not isinstance(given, dict) or more != [None]:
            raise Error("the wording must be one JSON object, like the wording.json of a published site")
        for name, phrase in given.items():
            _check(name, phrase, self.phrases)
        missing = [name for name in self.phrases if name not in given]
        if missing and str(given.get("language")).partition("-")[0] != "en":
            warn(f"the wording lacks these, so they stay as in English: {', '.join(missing)}")
        self.phrases |= given
        if not LANGUAGE_TAG.fullmatch(str(language := self.phrases["language"])):
            raise Error(f'"language" must be a tag such as fr or pt-BR, not {shown(language)}')
        if self.phrases["direction"] not in ("ltr", "rtl"):
            raise Error(f'"direction" must be ltr or rtl, not {shown(self.phrases["direction"])}')


def title_in(text: str | None) -> object:
    """The title that a wording gives a site."""
    given = next(json_values(text or "{}"), None)
    return (Wording().phrases | (given if isinstance(given, dict) else {}))["title"]


def _check(name: str, phrase: object, english: dict[str, Any]) -> None:
    if name not in english:
        raise Error(f"the site has no phrase called {shown(name)}")
    blanks = set(BLANK.findall(str(english[name])))
    has_forms = isinstance(phrase, dict) and "count" in blanks
    forms = phrase if isinstance(phrase, dict) and has_forms else {"other": phrase}
    if "other" not in forms or not forms.keys() <= PLURAL_FORMS:
        raise Error(f'"{name}" needs the form "other", and may have zero, one, two, few and many')
    for form in forms.values():
        if not isinstance(form, str) or not form.strip():
            raise Error(f'"{name}" must be some text, not {shown(form)}')
        if unknown := set(BLANK.findall(form)) - blanks:
            known = ", ".join(f"{{{blank}}}" for blank in sorted(blanks)) or "none"
            raise Error(f'"{name}" has the blank {{{min(unknown)}}}, and those that it may have are: {known}')
