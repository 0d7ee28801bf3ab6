from collections.abc import Collection

DEFAULT_THRESHOLDS: dict[str, int]
SHORTCUTS: tuple[str, ...]

def configure(off: Collection[str] = (), **lowered: int) -> None: ...
