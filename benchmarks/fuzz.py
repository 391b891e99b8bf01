"""Fuzz one of the readers with atheris, which is not among the project's dependencies:

uv run --with atheris python -m benchmarks.fuzz log -max_total_time=300 -timeout=10

The only error that may escape is InputError. Further arguments go to libFuzzer.
"""

import contextlib
import gzip
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["advisor"], enable_loader_override=False):
    from advisor import report
    from advisor.manual import examples
    from advisor.model.errors import InputError
    from advisor.pipeline import analysis
    from advisor.rulebook import load_rulebook

_ROOT = Path(__file__).parent.parent
_SEED_BYTES = 6000
_FLAGS = (
    b"java -Xms1g -Xmx2g -XX:+UseG1GC -XX:MaxGCPauseMillis=50 -Xlog:gc*:file=gc.log:time -Da='b c' -jar a.jar"
)
_CONFIG = (
    b"thresholds:\n  heap-too-small: {min_fill: 80%}\nignore: {explicit-gc: why}\nbudgets: {max_pause: 1s}\n"
)


def _log(path: Path) -> None:
    result = analysis.analyze(path)
    for form in ("json", "markdown", "html"):
        report.render(result, form)


def _flags(path: Path) -> None:
    report.render(
        analysis.analyze(flags_file=path, jdk=random.Random(path.read_bytes()).choice([8, 11, 21])),
        "markdown",
    )


def _config(path: Path) -> None:
    analysis.analyze(flags="-Xmx1g", config=path)


def _rule(path: Path) -> None:
    book = load_rulebook([path])
    rule = book.rule(path.stem)
    for index, example in enumerate(rule.spec.examples):
        if not example.log:  # it would open whatever file the fuzzer names
            examples.run_example(book, rule, index)


def _seeds_of(pattern: str) -> Iterator[bytes]:
    for path in sorted((_ROOT / "corpus" / "flight").glob(pattern)):
        yield gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def _log_seeds() -> Iterator[bytes]:
    for path in sorted((_ROOT / "corpus").glob("*/*.log*")):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        yield data[: _SEED_BYTES // 3] + data[len(data) // 2 :][:_SEED_BYTES]


_TARGETS: dict[str, tuple[Callable[[Path], None], Callable[[], Iterator[bytes]]]] = {
    "log": (_log, _log_seeds),
    "recording": (_log, lambda: _seeds_of("*.jfr.gz")),
    "histogram": (_log, lambda: _seeds_of("histograms-*.txt")),
    "flags": (_flags, lambda: iter([_FLAGS])),
    "config": (_config, lambda: iter([_CONFIG])),
    "rule": (_rule, lambda: map(Path.read_bytes, sorted((_ROOT / "rules").glob("*/*.yaml")))),
}


def main() -> None:
    read, seeds = _TARGETS[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch:
        path, corpus = Path(scratch, "fuzzed.yaml"), Path(scratch, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds()):
            (corpus / str(number)).write_bytes(seed)

        def try_input(data: bytes) -> None:
            path.write_bytes(data)
            with contextlib.suppress(InputError):
                read(path)

        atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
