"""What editors and chat windows put around the lines of a text, which is given as UTF-8."""

from codecs import BOM_UTF8

END_OF_FILE = b"\x1a"  # that DOS programs add
FENCE = b"```"
HEAD = 1 << 12


def with_newlines(text: bytes) -> bytes:
    """With newlines, if the first lines mostly end in something else. Otherwise that is in some cell."""
    head = text[:HEAD]
    if head.count(b"\r") > head.count(b"\r\n"):
        return without_returns(text)
    for ending in map(str.encode, "\x85\u2028\u2029"):
        if head.count(ending) > head.count(b"\n") and not head.lstrip().startswith((b"[", b"{")):
            text = text.replace(ending, b"\n")
    return text


def without_returns(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def unwrapped(text: bytes) -> bytes:
    """Without a byte-order mark, an end-of-file mark or Markdown's fence. Lines keep their numbers."""
    text = text.removeprefix(BOM_UTF8).removesuffix(END_OF_FILE)
    return b"\n" + text.partition(b"\n")[2].rstrip().removesuffix(FENCE) if text.startswith(FENCE) else text
