"""Charts as PNG bytes, drawn to be read on a phone."""

from cogs.messages.charts.bars import bar_chart
from cogs.messages.charts.columns import histogram
from cogs.messages.charts.lines import line_chart

__all__ = ["bar_chart", "histogram", "line_chart"]
