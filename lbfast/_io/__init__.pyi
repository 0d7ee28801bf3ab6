from ._files import PIECE, FilePath, name_of, opened, read_bytes
from ._json import json_items, json_values
from ._outputs import writing_later
from ._text import as_utf8, read_text, text_pieces
from ._writing import write_file

__all__ = [
    "PIECE", "FilePath", "as_utf8", "json_items", "json_values", "name_of", "opened", "read_bytes",
    "read_text", "text_pieces", "write_file", "writing_later",
]  # fmt: skip
