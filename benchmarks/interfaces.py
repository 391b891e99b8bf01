"""One log through each way in and out: `python -m benchmarks.interfaces LOG`, with a large unified G1 log."""

import gzip
import json
import random
import re
import shutil
import string
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import click

from benchmarks.speed import first_megabyte
from benchmarks.timing import GCADVISE, time_median

_FORMATS = ("markdown", "terminal", "html", "json", "jira", "comment", "junit")
_PODS = 200
_DECORATED = re.compile(r"\[[^]]+\]\[([\d.]+)s\](.*?)(?:GC\((\d+)\)(.*))?\n")
_CHATTER = (
    "2027-01-02 10:{n:02d}:07.{m:03d} INFO  [http-nio-8080-exec-{n}] c.shop.Orders - order {id:x} placed by {word}\n",
    "2027-01-02 10:{n:02d}:09.{m:03d} DEBUG [pool-2-thread-{n}] c.shop.Stock - reserved {m} of {id:x} in {n} ms\n",
    '{{"time":"2027-01-02T10:{n:02d}:11Z","level":"info","path":"/api/cart/{id}","status":200,"ms":{m}}}\n',
    "\tat org.apache.catalina.core.StandardWrapperValve.invoke(StandardWrapperValve.java:{m})\n",
)


def _docker(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        record = {"log": line, "stream": "stdout", "time": "2027-01-02T10:00:00.123456789Z"}
        yield json.dumps(record, separators=(",", ":")).replace(">", "\\u003e") + "\n"


def _with_chatter(lines: Iterable[str]) -> Iterator[str]:
    """Nine lines of the application's for each of the JVM's. A quarter of them hold a word that never repeats."""
    draw = random.Random(1)
    for line in lines:
        yield line
        for template in draw.choices(_CHATTER, k=9):
            word = "".join(draw.choices(string.ascii_lowercase, k=8))
            yield template.format(
                n=draw.randrange(60), m=draw.randrange(999), id=draw.getrandbits(48), word=word
            )


def _repeated(log: Path, times: int) -> Iterator[str]:
    """One long run: each copy goes on from the uptime and GC id at which the last ended."""
    uptime, gc_id, seconds, last_id = 0.0, 0, 0.0, 0
    for copy in range(times):
        with log.open() as lines:
            for match in filter(None, map(_DECORATED.fullmatch, lines)):
                seconds = uptime + float(match[1])
                date = f"[2027-01-02T{seconds // 3600:02.0f}:{seconds % 3600 // 60:02.0f}:{seconds % 60:06.3f}+0000]"
                if match[3]:
                    last_id = gc_id + int(match[3])
                    yield f"{date}[{seconds:.3f}s]{match[2]}GC({last_id}){match[4]}\n"
                elif not copy or "safepoint" in match[2]:
                    yield f"{date}[{seconds:.3f}s]{match[2]}\n"
        uptime, gc_id = seconds, last_id + 1


def _write(path: Path, lines: Iterable[str], most_bytes: float = float("inf")) -> None:
    with path.open("w") as file:
        for line in lines:
            if (most_bytes := most_bytes - file.write(line)) < 0:
                return


def _derive(log: Path) -> dict[str, Path]:
    """Each is made once, beside the log."""
    size = log.stat().st_size

    def compressed(path: Path) -> None:
        with log.open("rb") as source, gzip.open(path, "wb", 6) as target:
            shutil.copyfileobj(source, target)

    def rotated(path: Path) -> None:
        path.mkdir()
        with log.open() as lines:
            for number in (3, 4, 0, 1, 2):
                _write(path / f"gc.log.{number}", lines, size / 5)

    def pods(path: Path) -> None:
        path.mkdir()
        with log.open() as lines:
            text = "".join(islice(lines, 5000))
        for pod in range(_PODS):  # pods whose records are the same would count as copies of one
            (path / f"pod-{pod}.log").write_text(re.sub(r"(\) \d+\.)\d{3}ms", rf"\g<1>{pod:03d}ms", text))

    makers: dict[str, Callable[[Path], None]] = {
        "gzip": compressed,
        "Docker JSON": lambda path: _write(path, _docker(log.open()), size),
        "90% application output": lambda path: _write(path, _with_chatter(log.open()), size),
        "rotated set of 5": rotated,
        "ten times as long": lambda path: _write(path, _repeated(log, 10)),
        f"{_PODS} pod logs": pods,
    }
    paths = {name: log.parent / "derived" / re.sub(r"\W+", "-", f"{log.stem} {name}") for name in makers}
    for name, path in paths.items():
        if not path.exists():
            makers[name](path)
    return paths


def _commands(log: Path, scratch: Path) -> dict[str, list[str]]:
    saved = scratch / f"{log.stem}.json"
    time_median([*GCADVISE, str(log), "-o", str(saved)], 1)
    api = "import sys, advisor; advisor.render(advisor.analyze(sys.argv[1]), 'markdown')"
    plain = [*GCADVISE, str(log)]
    return {f"`--format {form}`": [*plain, "--format", form] for form in _FORMATS} | {
        "`--baseline` with a saved report": [*plain, "--baseline", str(saved)],
        "`--baseline` with a log": [*plain, "--baseline", str(log)],
        "`--engine durable`": [*plain, "--engine", "durable"],
        "`explain`": [*GCADVISE, "explain", str(log), "--line", "5000"],
        "Python API": [sys.executable, "-c", api, str(log)],
    }


@click.command()
@click.argument("log", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", default=3, help="The median of this many is shown.")
def main(log: Path, runs: int) -> None:
    """Print two Markdown tables."""
    small = first_megabyte(log)
    click.echo("| Input | Size on disk | Time and memory |\n|---|---|---|")
    for name, path in {"plain file": log, "standard input": log, **_derive(log)}.items():
        is_piped = name == "standard input"
        timing = time_median([*GCADVISE, "-" if is_piped else str(path)], runs, path if is_piped else None)
        size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
        click.echo(f"| {name} | {size / 1e6:,.0f} MB | {timing} |")
    click.echo(f"| `--help` | | {time_median([*GCADVISE, '--help'], runs)} |")
    click.echo(f"\n| Interface | 1 MB | {log.stat().st_size / 1e6:.0f} MB |\n|---|---|---|")
    for (name, on_small), on_large in zip(
        _commands(small, small.parent).items(), _commands(log, small.parent).values(), strict=True
    ):
        click.echo(f"| {name} | {time_median(on_small, runs)} | {time_median(on_large, runs)} |")


if __name__ == "__main__":
    main()
