from ._files import PIECE, FilePath, all_of, name_of, opened, read_bytes
from ._folders import Folder
from ._growing import GrowingFile
from ._packed import packed_like
from ._json import json_items, json_values
from ._lines import unwrapped, with_newlines, without_returns
from ._outputs import writing_later
from ._text import CODE_PAGES, decoded, encoding_of, read_text, text_in, text_pieces
from ._writing import write_file

__all__ = [
    "CODE_PAGES", "PIECE", "FilePath", "Folder", "GrowingFile", "all_of", "decoded", "encoding_of",
    "json_items", "json_values", "name_of", "opened", "packed_like", "read_bytes", "read_text",
    "sheet_as_csv", "text_in", "text_pieces", "unwrapped", "with_newlines", "without_returns", "write_file",
    "writing_later",
]  # fmt: skip
from ._workbook import sheet_as_csv
