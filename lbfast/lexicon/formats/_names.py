"""What the well-known names of columns say about them."""

import re

WORD_NAMES = """word words term entry headword token form spelling wordform lemma wordlist dictionary
wort mot palabra palavra parola woord ord słowo slovo слово""".split()  # the likeliest first
NAMELESS = ("", "n")  # n heads counts and row numbers alike
LONGEST_NAME = 40

_COUNT = "count|cnt|frequency|freq|score|occurrences?|occurences?|weight|zipf|probability|prob|hits"
_FOREIGN_COUNT = (
    "anzahl|häufigkeit|frequenz|fréquence|frecuencia|frequenza|frequência|aantal|antal|liczba|частота"
)
_FILLER = "words?|total|raw|log|abs|absolute|rel|relative|per|million|corpus|number|num|of|value|usage"
COUNT_NAME = rf"({_FILLER})*(({_COUNT}|{_FOREIGN_COUNT})s?({_FILLER})*)+"
RANK_NAME = rf"({_FILLER}|{_COUNT})*(rank|ranking|rang)"
# A column of words under one of these names is about the entries, and one of numbers is no count.
OTHER_NAME = (
    "id|index|no|(word)?length|len|letters|year|definitions?|meanings?|gloss|pos|partofspeech|notes?"
    "|.*sides|.*solution"  # in the game's own JSON
)


def plain_name(cell: str) -> str:
    """In lower case, and with only its letters."""
    return "".join(filter(str.isalpha, cell[:LONGEST_NAME].lower()))


def is_word_name(cell: str) -> bool:
    return cell.lower().strip("#: ").replace("_", "") in WORD_NAMES


def number_role(name: str) -> str | None:
    """What a plain name says that its numbers are, if it does."""
    return "rank" if re.fullmatch(RANK_NAME, name) else "count" if re.fullmatch(COUNT_NAME, name) else None


def is_known(name: str) -> bool:
    return name in (*WORD_NAMES, "n") or bool(number_role(name) or re.fullmatch(OTHER_NAME, name))


def explains(name: str) -> bool:
    return name == "lemma" or bool(re.fullmatch(OTHER_NAME, name))
