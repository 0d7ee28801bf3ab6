"""The shortest finger movement that enters every word of a board."""

from lbfast.grid.tour._tour import Step, Tour, shortest_tour

__all__ = ["Step", "Tour", "shortest_tour"]
