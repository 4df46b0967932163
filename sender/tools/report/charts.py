"""The page's charts, as inline SVG. They are drawn at a phone's width, and scale up."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import cycle
from typing import Any
from xml.etree import ElementTree

import leather
from markupsafe import Markup
from sqlalchemy import RowMapping

WIDTH = 360
INK, QUIET, ACCENT, TEAL = "#22201d", "#68625a", "#b4432b", "#1f6f6b"
SEGMENT_COLORS = [ACCENT, TEAL, "#c9962b", "#5b5ea6", "#6b8e23", "#b5558f", "#3d8fc4", "#7a5230", "#555555"]
SEGMENT_COLORS += ["#e07b39", "#2fae8f", "#1d3557"]
THEME = {
    "background_color": "none",
    "margin": 0.045,
    "label_color": QUIET,
    "legend_color": QUIET,
    "axis_title_color": QUIET,
    "axis_title_gap": 14,
    "axis_title_font_char_height": 4,
    "tick_color": "#eee9df",
    "tick_font_char_width": 7,
    "legend_font_char_width": 6,
}
for name, value in THEME.items():
    setattr(leather.theme, name, value)

LONG_DECIMAL = re.compile(r"(\d\.\d)\d+")


def colors_of(segments: Sequence[RowMapping]) -> dict[str, str]:
    return dict(zip((row["segment"] for row in segments), cycle(SEGMENT_COLORS)))


def segment_map(cells: Sequence[RowMapping], colors: Mapping[str, str]) -> Markup:
    """A bubble's area follows its customers."""
    fullest = max(cell["customers"] for cell in cells)
    chart = leather.Chart()
    chart.add_dots(
        cells,
        x="recency_days",
        y="monetary",
        fill_color=lambda dot: colors[dot.row["segment"]],
        radius=lambda dot: max(2, 13 * (dot.row["customers"] / fullest) ** 0.5),
    )
    chart.set_x_scale(_scale([cell["recency_days"] for cell in cells]))
    chart.set_y_scale(_scale([cell["monetary"] for cell in cells]))
    chart.add_x_axis(name="Days since the last order", tick_formatter=_short)
    chart.add_y_axis(name="Money spent", tick_formatter=_short)
    return _svg(chart, 280, "Customers by days since their last order and by money spent")


def weekly_clicks(weeks: Sequence[RowMapping]) -> Markup:
    chart = leather.Chart()
    for measure, name, color in (("tracked", "Tracked mails", "#ddd5c6"), ("clicks", "Clicks", TEAL + "e0")):
        chart.add_columns([(str(week["week_start"]), week[measure]) for week in weeks], name=name, fill_color=color)
    chart.set_y_scale(_scale([4, *(week[measure] for week in weeks for measure in ("tracked", "clicks"))]))
    chart.add_x_axis(tick_formatter=_week_labels(weeks))
    chart.add_y_axis(tick_formatter=_short)
    return _svg(chart, 200, "Tracked mails and clicks, by week")


def weekly_complaints(weeks: Sequence[RowMapping], complaint_limit: float) -> Markup:
    """Weeks are numbered here, so that the limit can run from edge to edge."""
    rates = [(number, 100 * (week["complaint_rate"] or 0.0)) for number, week in enumerate(weeks, 1)]
    limit = 100 * complaint_limit
    labels = _week_labels(weeks)
    chart = leather.Chart()
    chart.add_dots(rates, name="Complaints", fill_color=INK, radius=4)
    chart.add_line([(0, limit), (len(weeks) + 1, limit)], name="Limit", stroke_color=ACCENT, stroke_dasharray="5 4")
    chart.set_x_scale(_EvenScale(len(weeks) + 1))
    chart.set_y_scale(_scale([1.25 * limit, *(rate for _, rate in rates)]))
    chart.add_x_axis(ticks=[number for number, _ in rates], tick_formatter=labels)
    chart.add_y_axis(tick_formatter=lambda percent, *_: f"{float(percent):g}%")
    return _svg(chart, 200, "Complaints per mail by week, against the limit")


def lift_interval(lift: RowMapping) -> Markup:
    low, high = lift["lift_low"], lift["lift_high"]
    color = {"lift": TEAL, "loss": ACCENT}.get(lift["verdict"], QUIET)
    chart = leather.Chart()
    chart.add_line([(low, 0.5), (high, 0.5)], name="95% interval", stroke_color=color + "66", width=14)
    chart.add_dots([(lift["lift"], 0.5)], name="Estimate", fill_color=color, radius=7)
    # Zero is always in view, and never at the edge.
    room = (max(high, 0) - min(low, 0)) / 10
    chart.set_x_scale(_scale([low, high, -room, room]))
    chart.add_y_scale(0, 1)
    chart.add_x_axis(name="Extra revenue per mailed customer", tick_formatter=_short)
    chart.add_y_axis(ticks=[0.5], tick_formatter=lambda *_: "")
    return _svg(chart, 140, "The lift with its 95% interval, against zero")


class _EvenScale(leather.Scale):  # type: ignore[misc]
    """From zero to `end`, where leather's linear scale would round the end up to a tick."""

    def __init__(self, end: int) -> None:
        self._end = end

    def contains(self, value: int) -> bool:
        return 0 <= value <= self._end

    def project(self, value: int, range_min: float, range_max: float) -> float:
        return range_min + (range_max - range_min) * value / self._end


def _week_labels(weeks: Sequence[RowMapping]) -> Callable[[Any, int, int], str]:
    """Names the last week, and as many before it as fit."""
    step = (len(weeks) + 4) // 5

    def label(_: Any, index: int, count: int) -> str:
        day = weeks[index]["week_start"]
        return "" if (count - 1 - index) % step else f"{day.day} {day:%b}"

    return label


def _scale(values: Sequence[float]) -> Any:
    low, high = min(0, *values), max(0, *values)
    return leather.Linear(Decimal(low), Decimal(high if high > low else 1))


def _short(value: Decimal, *_: int) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= size:
            return f"{float(value) / size:g}{suffix}"
    return f"{float(value):g}"


def _svg(chart: Any, height: int, description: str) -> Markup:
    svg = ElementTree.Element("svg", {"viewBox": f"0 0 {WIDTH} {height}", "role": "img", "aria-label": description})
    svg.append(chart.to_svg_group(WIDTH, height))
    for element in svg.iter():
        # leather writes coordinates to 28 digits.
        element.attrib = {name: LONG_DECIMAL.sub(r"\1", value) for name, value in element.attrib.items()}
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
