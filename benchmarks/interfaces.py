"""Each way in and out, on the logs of `benchmarks.big_logs`: `python -m benchmarks.interfaces FOLDER`."""

import gzip
import re
import sys
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.speed import first_megabyte
from benchmarks.timing import GCADVISE, time_median, time_once

_CORPUS = Path(__file__).parents[1] / "corpus"
_FORMATS = ("markdown", "terminal", "html", "json", "jira", "comment", "junit")
_RUNS, _RUN_BYTES = 2000, 50_000
_SERVICES = ("cart", "checkout", "search", "billing", "gateway")
_PODS = 40  # of each service
_API = "import sys, advisor; advisor.render(advisor.analyze(sys.argv[1]), 'markdown')"
_DEPLOYMENT = """---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: service-{0}}}
spec:
  template:
    spec:
      containers:
        - name: app
          image: eclipse-temurin:21
          env: [{{name: JAVA_TOOL_OPTIONS, value: -Xmx{1}m -XX:+UseG1GC}}]
          resources: {{limits: {{memory: 2Gi, cpu: "2"}}}}
"""


def _inputs(log: Path) -> dict[str, Path]:
    size = log.stat().st_size

    def made(name: str, make: Callable[[Path], object]) -> Path:
        return inputs.made_once(log, name, make)

    def rotated(path: Path) -> None:
        path.mkdir()
        lines = inputs.lines_of(log)
        for number in (3, 4, 0, 1, 2):
            inputs.write(path / f"gc.log.{number}", lines, size // 5)

    def fleet(path: Path) -> None:
        path.mkdir()
        names = [f"{service}-{pod}.log" for service in _SERVICES for pod in range(_PODS)]
        for name, text in zip(names, inputs.restarted(log, len(names), _RUN_BYTES), strict=True):
            (path / name).write_text(text)

    def manifest(count: int) -> Path:
        return inputs.derived(
            log, f"{count} deployments", (_DEPLOYMENT.format(n, 1500 + n) for n in range(count))
        )

    return {
        "plain file": log,
        "standard input": log,
        "gzip": made("gzip", lambda path: path.write_bytes(gzip.compress(log.read_bytes(), 6))),
        "Docker JSON": inputs.derived(log, "docker", inputs.in_docker(log), size),
        "rotated set of 5": made("rotated", rotated),
        "ten times as long": inputs.derived(log, "long", inputs.lengthened(log), 10 * size),
        f"{_RUNS:,} restarts in one file": inputs.derived(
            log, "runs", inputs.restarted(log, _RUNS, _RUN_BYTES)
        ),
        f"{_PODS} pods each of {len(_SERVICES)} services": made("fleet", fleet),
        "manifest of 1 deployment": manifest(1),
        "manifest of 200 deployments": manifest(200),
        "small Flight Recorder file": _CORPUS / "flight" / "humongous-jdk25.jfr.gz",
        "large Flight Recorder file": log.with_suffix(".jfr"),
    }


def _commands(log: Path) -> dict[str, list[str]]:
    plain = [*GCADVISE, str(log)]
    saved = inputs.made_once(log, "saved.json", lambda path: time_once([*plain, "-o", str(path)]))
    return {f"`--format {form}`": [*plain, "--format", form] for form in _FORMATS} | {
        "two `--what-if`": [*plain, "--what-if", "-Xmx48m", "--what-if", "-Xmx96m -Xmn32m"],
        "`--baseline` with a saved report": [*plain, "--baseline", str(saved)],
        "`--baseline` with a log": [*plain, "--baseline", str(log)],
        "`--engine durable`": [*plain, "--engine", "durable"],
        "`explain`": [*GCADVISE, "explain", str(log), "--line", "5000"],
        "Python API": [sys.executable, "-c", _API, str(log)],
    }


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=3, help="The median of this many is shown.")
@click.option("--only", metavar="REGEX", default="", help="Time only the rows whose name it finds.")
def main(folder: Path, runs: int, only: str) -> None:
    """Print two Markdown tables."""
    log, is_wanted = folder / "g1-jdk21.log", re.compile(only).search
    paths, on_small, on_large = _inputs(log), _commands(first_megabyte(log)), _commands(log)
    click.echo("| Input | Size on disk | Time and memory |\n|---|---|---|")
    for name in filter(is_wanted, paths):
        path, is_piped = paths[name], name == "standard input"
        timing = time_median([*GCADVISE, "-" if is_piped else str(path)], runs, path if is_piped else None)
        size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
        click.echo(f"| {name} | {size / 1e6:,.{1 if size < 1e7 else 0}f} MB | {timing} |")
    if is_wanted("--help"):
        click.echo(f"| `--help` | | {time_median([*GCADVISE, '--help'], runs)} |")
    click.echo(f"\n| Interface | 1 MB | {log.stat().st_size / 1e6:.0f} MB |\n|---|---|---|")
    for name in filter(is_wanted, on_small):
        click.echo(f"| {name} | {time_median(on_small[name], runs)} | {time_median(on_large[name], runs)} |")


if __name__ == "__main__":
    main()
