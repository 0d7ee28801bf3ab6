"""The local server behind `lbfast serve`. It needs the `app` extra."""

from lbfast.app._server import listen, run

__all__ = ["listen", "run"]
