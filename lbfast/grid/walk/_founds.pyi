from collections.abc import ValuesView

from lbfast.grid.walk._found import Found
from lbfast.grid.walk._tracer import Tracer

class Founds(ValuesView[Found]):
    def __init__(self, tracer: Tracer, findings: bytes) -> None: ...
