"""Charts as PNG bytes, drawn to be read on a phone."""

from cogs.ui.charts.bars import bar_chart
from cogs.ui.charts.columns import histogram
from cogs.ui.charts.lines import line_chart

__all__ = ["bar_chart", "histogram", "line_chart"]
