from collections.abc import Callable

class LetterTable:
    def __init__(self, judge: Callable[[str], str | None]) -> None: ...
