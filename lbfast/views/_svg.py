"""Builds SVG as a tree, so that text is always escaped."""

from xml.etree import ElementTree

from lbfast.views._style import INK, PAPER, columns

Point = complex  # x + y * 1j
CHARACTER_WIDTH = 0.74  # of the font size: about that of a wide bold capital


class Canvas:
    """A picture on its own card, which reads the same on light and dark pages."""

    def __init__(self, width: float, height: float, title: str) -> None:
        size = {"width": f"{width:g}", "height": f"{height:g}"}
        self.root = ElementTree.Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
        self.root.set("viewBox", f"0 0 {width:g} {height:g}")
        self.root.set("font-family", "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif")
        self.add("title").text = title
        self.add("rect", width=width, height=height, rx=14, fill=PAPER)

    def add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self.root, tag, written)

    def line(self, points: list[Point], colour: str, width: float, opacity: float = 1) -> None:
        style = {"stroke_linecap": "round", "stroke_linejoin": "round", "fill": "none"}
        self.add(
            "polyline", points=_listed(points), stroke=colour, stroke_width=width, opacity=opacity, **style
        )

    def arrowhead(self, tip: Point, heading: Point, colour: str) -> None:
        back = -heading / abs(heading)
        self.add(
            "polygon", points=_listed([tip, tip + back * (11 + 5j), tip + back * (11 - 5j)]), fill=colour
        )

    def dot(self, centre: Point, radius: float, fill: str, stroke: str = "none") -> None:
        self.add("circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, stroke=stroke, stroke_width=2)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: str = INK,
        *,
        anchor: str = "middle",
        room: float = 1e9,
    ) -> None:
        """Text centred on the height of `at`, shrunk if it would be wider than `room`."""
        size = min(size, room / CHARACTER_WIDTH / max(columns(text), 1))
        place = {"x": at.real, "y": at.imag + 0.35 * size}
        self.add(
            "text", **place, font_size=size, font_weight=600, fill=colour, text_anchor=anchor
        ).text = text

    def badge(self, centre: Point, number: int, colour: str) -> None:
        self.dot(centre, 9, colour)
        self.text(centre, str(number), 11, PAPER, room=17)

    def __str__(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode")


def _listed(points: list[Point]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
