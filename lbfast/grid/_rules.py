"""Pickles from the first release name this module."""

from lbfast._frozen import FrozenMap

__all__ = ["FrozenMap"]
