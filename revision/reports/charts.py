"""Charts as SVG that needs no style sheet. They are built as a tree, so no text can become markup."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from lxml import etree

from revision.reports.wording import percent
from revision.statistics.estimates import Estimate
from translation.formats.cells import visible

SVG = "http://www.w3.org/2000/svg"
WIDTH, LEFT, SPAN, BAR, LINE = 460, 12, 380, 16, 20
LETTERS_A_LINE = 66  # a Japanese character counts as two
BLUE, GREY = "#4a8fd0", "#a9adb4"
# Blue is acceptable and orange is not. Each has the ink that can be read on it.
GRADE_COLOURS = {5: ("#1f5590", "#fff"), 4: ("#5fa0d8", "#000"), 3: ("#c3dcf1", "#000"), 2: ("#f6c08a", "#000"),
                 1: ("#a94a08", "#fff")}  # fmt: skip


class ChartRow(NamedTuple):
    label: str
    shares: Sequence[Estimate]  # one, or before and after


class Panel(NamedTuple):
    heading: str
    rows: Sequence[ChartRow]


def shares(title: str, panels: Sequence[Panel], series: Sequence[str] = ()) -> str:
    canvas = _Canvas(title)
    colours = [GREY, BLUE][-(len(series) or 1) :]
    for heading, rows in panels:
        canvas.line(heading, font_size=11)
        canvas.legend(list(zip(colours, series, strict=False)))
        for label, estimates in rows:
            canvas.line(label)
            for colour, estimate in zip(colours, estimates, strict=True):
                _bar(canvas, estimate, colour)
            canvas.y += 4
        canvas.axis()
    if not panels:
        canvas.line(_("No data"))
    return canvas.finish()


def distributions(title: str, heading: str, names: Mapping[int, Any], rows: Mapping[str, Sequence[int]]) -> str:
    """Draw a bar for each row, which counts the grades in the order of `names`."""
    canvas = _Canvas(title)
    canvas.line(heading, font_size=11)
    canvas.legend([(GRADE_COLOURS[value][0], str(name)) for value, name in names.items()])
    for label, counts in rows.items():
        canvas.line(label)
        x = float(LEFT)
        for value, count in zip(names, counts, strict=True):
            if count:
                (fill, ink), width = GRADE_COLOURS[value], SPAN * count / sum(counts)
                canvas.add("rect", x=x, y=canvas.y, width=width, height=BAR, fill=fill, stroke="#fff")
                if width > 7 * len(str(count)):
                    canvas.text(str(count), x + width / 2, fill=ink, text_anchor="middle", font_size=11)
                x += width
        canvas.text(f"n = {sum(counts)}" if any(counts) else _("No data"), x + 6, font_size=11)
        canvas.y += BAR + 6
    canvas.axis()
    return canvas.finish()


def _bar(canvas: "_Canvas", share: Estimate, colour: str) -> None:
    if share.value is None:
        canvas.text(_("No data"), LEFT + 6, font_size=11)
    else:
        canvas.add("rect", x=LEFT, y=canvas.y, width=SPAN, height=BAR, fill=GREY, fill_opacity=0.18)
        canvas.add("rect", x=LEFT, y=canvas.y, width=SPAN * share.value, height=BAR, fill=colour)
        canvas.text(percent(share.value), LEFT + SPAN + 8)
    if share.low is not None and share.high is not None:
        low, high, top = LEFT + SPAN * share.low, LEFT + SPAN * share.high, canvas.y + BAR / 2 - 4
        whisker = f"M{low:.1f} {top}v8m0 -4H{high:.1f}m0 -4v8"
        canvas.add("path", d=whisker, fill="none", stroke="currentColor", stroke_width=1.5)
    canvas.y += BAR + 2


class _Canvas:
    """A picture that is drawn from the top down."""

    def __init__(self, title: str) -> None:
        self.y = 4
        self._root = etree.Element(f"{{{SVG}}}svg", nsmap={None: SVG})  # type: ignore[dict-item]
        self.add("title").text = visible(title)
        self.line(title, font_weight="bold")

    def add(self, tag: str, **attributes: Any) -> Any:
        return _styled(etree.SubElement(self._root, f"{{{SVG}}}{tag}"), **attributes)

    def text(self, text: str, x: float, **attributes: Any) -> None:
        self.add("text", x=x, y=self.y + 12, **attributes).text = visible(text)

    def line(self, text: str, **attributes: Any) -> None:
        """Write a line of text, and wrap it by the character, since SVG wraps nothing."""
        most = LETTERS_A_LINE * 12 // attributes.get("font_size", 12)
        while text:
            end = next((end for end in range(len(text)) if _width(text[: end + 1]) > most), len(text))
            end = text.rfind(" ", end // 2, end) + 1 or end if end < len(text) else end
            self.text(text[:end], LEFT, **attributes)
            text, self.y = text[end:], self.y + LINE - 2

    def legend(self, entries: Sequence[tuple[str, str]]) -> None:
        x = float(LEFT)
        for colour, name in entries:
            self.add("rect", x=x, y=self.y + 3, width=10, height=10, fill=colour)
            self.text(name, x + 14, font_size=11)
            x += 24 + 5.8 * _width(name)
        self.y += LINE * bool(entries) + 4

    def axis(self) -> None:
        for step in range(0, 101, 25):
            x = LEFT + SPAN * step / 100
            self.add("path", d=f"M{x} {self.y - 4}v4", stroke="currentColor")
            self.text(f"{step}%", x, text_anchor="middle", font_size=10)
        self.y += LINE + 4

    def finish(self) -> str:
        size = {"viewBox": f"0 0 {WIDTH} {self.y}", "width": WIDTH, "height": self.y}
        font = {"font_family": "sans-serif", "font_size": 12, "fill": "currentColor"}
        return etree.tostring(_styled(self._root, role="img", lang=get_language(), **size, **font), encoding="unicode")


def _styled(element: Any, **attributes: Any) -> Any:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), f"{value:.2f}" if isinstance(value, float) else str(value))
    return element


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
