from lbfast._arrays import U32

class Allowed:
    def __init__(self, min_length: int, max_rank: int, excluded: U32) -> None: ...
