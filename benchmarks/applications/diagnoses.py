"""Holds gcadvise's reading of each recorded run against what was really the matter. It starts no JVM."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import advisor
from benchmarks.applications import plan, truth
from benchmarks.applications.catalog import Application, Flags, Matrix
from benchmarks.applications.store import Store
from benchmarks.applications.tables import table

_NEAR_PEAK = 0.8


@dataclass(frozen=True)
class Diagnosis:
    application: Application
    flags: Flags
    verdict: str
    cause: str | None
    right_causes: set[str | None]
    is_called_a_leak: bool
    live_to_peak: float | None
    is_live_measured: bool


def diagnose(application: Application, matrix: Matrix, store: Store) -> list[Diagnosis]:
    """Of the teams' settings and the family. The peak of the live data is taken from all runs."""
    find = partial(store.find, application)
    runs = {
        part: [run for run in plan.runs(application, matrix, part, find) if find(*run)] for part in plan.PARTS
    }
    logs = {run: truth.text_of(store.log(application, *run)) for part in runs.values() for run in part}
    # Without a Full GC in any run, the least heap that the application finishes in stands in.
    peak_mb = max(map(truth.most_live_mb, logs.values()), default=0) or application.minimum_mb
    found = []
    for flags, repeat in dict.fromkeys([*runs["teams"], *runs["family"]]):
        report = advisor.analyze(store.log(application, flags, repeat), flags=" ".join(flags)).runs[0]
        causes = [each.rule for each in report.findings if not each.symptom_of and each.severity != "info"]
        measured, live = store.obtain(application, flags, repeat), report.summary.live_set_bytes
        found.append(
            Diagnosis(
                application,
                flags,
                report.verdict,
                next(iter(causes), None),
                truth.right_causes(logs[flags, repeat], flags, measured, peak_mb),
                any(each.rule == "memory-leak" for each in report.findings),
                # A run that died never reached the peak.
                live / 2**20 / peak_mb if live and measured.finished else None,
                report.summary.live_set_is_upper_bound is False,
            )
        )
    return found


def markdown(diagnoses: Sequence[Diagnosis]) -> str:
    columns = [
        _column([each for each in diagnoses if each.application.set_aside is aside])
        for aside in (False, True)
    ]
    return table(
        ["", "Applications for tuning", "Set aside"],
        ([name, *(c[name] for c in columns)] for name in columns[0]),
    )


def _column(diagnoses: Sequence[Diagnosis]) -> dict[str, str]:
    sized = [each for each in diagnoses if each.live_to_peak is not None]
    low = [each for each in sized if (each.live_to_peak or 0) < _NEAR_PEAK]
    verdicts: dict[tuple[str, Flags], Counter[str]] = defaultdict(Counter)
    for each in diagnoses:
        verdicts[each.application.name, each.flags][each.verdict] += 1
    repeated = [counts for counts in verdicts.values() if counts.total() > 1]
    measured = sum(each.is_live_measured for each in sized)
    figures = {
        "The first cause is right": (
            sum(each.cause in each.right_causes for each in diagnoses),
            len(diagnoses),
        ),
        "Called a leak, which none is": (sum(each.is_called_a_leak for each in diagnoses), len(diagnoses)),
        "Live set called measured, but under 80% of the peak": (
            sum(each.is_live_measured for each in low),
            measured,
        ),
        "Live set given as a bound, but under 80% of the peak": (
            sum(not each.is_live_measured for each in low),
            len(sized) - measured,
        ),
        "Repeats with the usual verdict of their setting": (
            sum(max(counts.values()) for counts in repeated),
            sum(counts.total() for counts in repeated),
        ),
    }
    return {name: f"{part} of {whole}" for name, (part, whole) in figures.items()}


def misses(diagnoses: Sequence[Diagnosis]) -> list[str]:
    """Of the applications for tuning alone."""
    return [
        f"{each.application.name} {' '.join(each.flags)}: {each.cause},"
        f" live set {each.live_to_peak or 0:.0%} of the peak"
        for each in diagnoses
        if not each.application.set_aside
        and (
            each.cause not in each.right_causes
            or each.is_called_a_leak
            or (each.live_to_peak or 1) < _NEAR_PEAK
        )
    ]
