from collections.abc import Collection

DEFAULT_THRESHOLDS: dict[str, int]
SHORTCUTS: tuple[str, ...]

def is_on(name: str) -> bool: ...
def configure(off: Collection[str] = (), **lowered: int) -> None: ...
