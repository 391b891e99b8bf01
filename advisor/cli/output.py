"""Writing reports: whole or not at all, and never over an input."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from advisor.model.errors import InputError
from advisor.report import FORMAT_OF_SUFFIX, render

if TYPE_CHECKING:
    from advisor.model.report import Report

_WIDEST = 120


def check_outputs(
    names: Sequence[str], logs: Sequence[str], other_inputs: Sequence[str]
) -> list[tuple[Path, str]]:
    """Each file with its format. Mistakes show before the logs are read."""
    targets = []
    for name in names:
        path = Path(name)
        if path.suffix.lower() not in FORMAT_OF_SUFFIX:
            raise InputError(f"-o {name}: the name must end in one of {' '.join(FORMAT_OF_SUFFIX)}")
        if not path.parent.is_dir():
            raise InputError(f"-o {name}: there is no directory {path.parent}")
        if path.exists() and any(_is_input(path, each) for each in (*_holding(logs, path), *other_inputs)):
            raise InputError(f"-o {name}: that file is an input, and is not overwritten")
        targets.append((path, FORMAT_OF_SUFFIX[path.suffix.lower()]))
    return targets


def _holding(logs: Sequence[str], path: Path) -> list[str]:
    """The logs that may hold the file. The reports in a directory are not read."""
    from advisor.sources.reports import is_report

    return [log for log in logs if not (Path(log).is_dir() and is_report(path, path.name))]


def _is_input(path: Path, name: str) -> bool:
    from advisor.sources.folders import files_under

    if name == "-":
        return sys.stdin is not None and os.path.samestat(path.stat(), os.fstat(0))
    given = Path(name)
    if given.is_dir():
        return any(map(path.samefile, files_under(given, [])))
    return given.exists() and given.samefile(path)


def write_report(path: Path, text: str) -> None:
    from advisor.model.files import write_atomically

    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise InputError(f"{path} was not written: {error.strerror}") from None


def write_stdout(text: str) -> None:
    """As UTF-8 with line feeds, whatever the locale."""
    click.echo(text.encode(errors="replace"), nl=False)


def deliver(
    report: "Report", targets: Sequence[tuple[Path, str]], form: str | None, *, details: bool
) -> NoReturn:
    """To the files and to standard output. The gates decide the exit status."""
    for path, file_form in targets:
        write_report(path, render(report, file_form, details=details or file_form == "terminal"))
    is_terminal = sys.stdout.isatty()
    color = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = min(shutil.get_terminal_size((100, 24)).columns, _WIDEST)
    form = form or ("terminal" if is_terminal else "markdown")
    write_stdout(render(report, form, color=color, width=width, details=details))
    sys.exit(0 if report.passed else 1)
