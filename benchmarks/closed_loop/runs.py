"""Runs a case on a JVM, once for each command line."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import advisor
from benchmarks.closed_loop import tomcat
from benchmarks.closed_loop.cases import Case
from benchmarks.closed_loop.symptoms import Observation
from corpus import run
from corpus.options import LOG_NAME

_TIMEOUT_SECONDS = 180


def observe(case: Case, flags: Sequence[str], scratch: Path, attempt: int = 0) -> Observation:
    """A run that `scratch` already holds is only analysed again. Raises WorkloadError if the JVM fails."""
    options = [*flags, *case.logging]
    key = hashlib.sha256(repr((options, case.parameters, attempt)).encode()).hexdigest()[:12]
    folder = scratch / case.name / key
    log, ending = folder / LOG_NAME, folder / "ending.txt"
    if not ending.exists():
        log.unlink(missing_ok=True)
        start = tomcat.run if case.family.program == "tomcat" else run.run
        outcome = start(case.jdk, options, case.parameters, folder, timeout_seconds=_TIMEOUT_SECONDS)
        ending.write_text("out of memory" if outcome.out_of_memory else "finished")
    report = advisor.analyze(log, flags=" ".join(flags)).runs[0]
    return Observation(log.read_text(), ending.read_text() != "finished", report)
