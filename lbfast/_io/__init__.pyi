from ._files import GZIP, PIECE, FilePath, name_of, opened, read_bytes
from ._json import json_values
from ._text import as_utf8, encoding_of, read_text
from ._writing import write_file

__all__ = [
    "GZIP", "PIECE", "FilePath", "as_utf8", "encoding_of", "json_values", "name_of", "opened", "read_bytes",
    "read_text", "write_file",
]  # fmt: skip
