"""Reading the fields of a question."""

import base64
import io
from typing import Any, TypeVar

from lbfast import Error
from lbfast._io import all_of, text_in
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import shown

Json = dict[str, Any]
Field = TypeVar("Field")


def field(question: Json, name: str, kind: type[Field], default: Field | None = None) -> Field:
    if not isinstance(value := question.get(name, default), kind):
        raise Error(f"{name} must be a {kind.__name__}, not {shown(value)}")
    return value


def file_text(question: Json) -> str:
    try:
        data = base64.b64decode(field(question, "file", str))
    except ValueError:
        raise Error("the file must be sent in base 64") from None
    return text_in(all_of(io.BufferedReader(io.BytesIO(data)), MAX_TEXT_BYTES))
