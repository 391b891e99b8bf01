"""Filters for the terminal form: colour, and wrapping and columns that do not count its escapes."""

from typing import Any

import click
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from advisor.report.escaping import one_line, printable
from advisor.report.tables import TextTable

_LEAST_ROOM = 20
_LEAST_PHRASE = 10
_LEAST_COLUMN = 4
_GUTTER = "  "


def _safe(text: str) -> str:
    return str(text if isinstance(text, Markup) else printable(text))


def _length(text: str) -> int:
    return len(click.unstyle(text))


@pass_context
def style(context: Context, text: str, **looks: Any) -> Markup:
    """`looks` are those of `click.style`."""
    return Markup(click.style(_safe(text), **looks) if context["color"] and text else _safe(text))


@pass_context
def wrap(context: Context, text: str, indent: int = 0, lead: str = "") -> Markup:
    """A paragraph, in which line breaks of the template are spaces. Later lines hang under `lead`."""
    margin = indent + _length(lead)
    lines = _lines(str(one_line(Markup(_safe(text)))), max(context["width"] - margin, _LEAST_ROOM))
    return Markup(" " * indent + _safe(lead) + f"\n{' ' * margin}".join(lines) + "\n")


def _lines(text: str, room: int) -> list[str]:
    """click would also break at hyphens, which cuts options and names. The text holds no NUL of its own."""
    return click.wrap_text(text.replace("-", "\0"), room).replace("\0", "-").split("\n")


@pass_context
def columns(context: Context, table: TextTable) -> Markup:
    """Aligned columns, whose cells wrap where they must."""
    rows = [[printable(cell) for cell in row] for row in (table.headings, *(r.cells for r in table.rows))]
    widths = _widths(list(zip(*rows, strict=True)), context["width"] - len(_GUTTER) * len(table.headings))
    text = ""
    for row in rows:
        cells = [_lines(cell, width) for cell, width in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            line = "".join(
                _GUTTER + format("".join(cell[depth : depth + 1]), f"{'>' if is_figure else '<'}{width}")
                for cell, width, is_figure in zip(cells, widths, table.is_figure, strict=True)
            )
            text += f"{style(context, line.rstrip(), dim=True) if row is rows[0] else line.rstrip()}\n"
    return Markup(text)


def _widths(columns: list[tuple[str, ...]], room: int) -> list[int]:
    """The widest column gives way first, and none splits a word while another can break at a space."""
    widths = [max(1, *map(len, column)) for column in columns]
    words = [max(map(len, " ".join(column).split(" "))) for column in columns]
    while sum(widths) > max(room, _LEAST_COLUMN * len(widths)):
        breakable = [i for i, width in enumerate(widths) if width > max(words[i], _LEAST_PHRASE)]
        widths[max(breakable or range(len(widths)), key=widths.__getitem__)] -= 1
    return widths
