"""How often `--fail-on regression` fails identical builds, and how often it catches real regressions.

    python -m benchmarks.noise FOLDER [--first-seed 3000] [--seeds 48]

Each seed runs a baseline, the same build again, and three regressions; each of the last four makes a pair
with that baseline. For half of the seeds, four more runs of the same build make a pair with three runs on
each side, and one with a history of five. For a third, five more builds each allocate 4% more than the
last. Logs are kept in FOLDER, and only missing ones are recorded.

Each pair is gated alone, and with an unchanged second JVM beside it: the same build of another seed.
"""

import random
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

import advisor
from advisor.compare.metrics import ALLOCATION, LIVE_SET
from advisor.model.comparison import DRIFT
from advisor.model.report import Report, RunReport
from corpus.options import LOG_NAME, Collector, Level, collector_flags, logging_flags
from corpus.run import Parameters, run

_REQUESTS = 10_000  # the workload's ticks
_DRIFT = {f"drift-{step}": 1.04**step for step in range(1, 6)}  # how much more each build allocates


class Service(NamedTuple):
    collector: Collector
    jdk: int
    flags: str
    seconds: float  # 0 runs flat out, so its speed is the machine's
    churn_mb: int = 0  # long-lived data replaced, which makes old garbage
    level: Level = "standard"

    def __str__(self) -> str:
        return f"{self.collector} {self.jdk}, {'paced' if self.seconds else 'flat out'}"


_GENERATIONS = "-Xms96m -Xmx96m -Xmn24m"
SERVICES = (
    Service("g1", 17, _GENERATIONS, 3),
    Service("g1", 21, f"{_GENERATIONS} -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=20", 0, 30),
    Service("g1", 25, _GENERATIONS, 0, level="terse"),
    Service("parallel", 8, _GENERATIONS, 3, 4),
    Service("serial", 11, _GENERATIONS, 0, 4),
    Service("cms", 8, f"{_GENERATIONS} -XX:CMSInitiatingOccupancyFraction=30", 3, 30),
    Service("shenandoah", 17, "-Xms160m -Xmx160m -XX:-ExplicitGCInvokesConcurrent", 3, 30),
    Service("zgc", 21, "-Xms192m -Xmx192m", 3, 30),
)
# Each kind of candidate, and the rows of the comparison that ought to name its regression.
KINDS = {
    "identical": (),
    "repeated": (),
    "history": (),
    "allocation": (ALLOCATION.id,),
    "live-set": tuple(view.id for view in LIVE_SET),
    "drift": (ALLOCATION.id + DRIFT,),
    "full-gc": ("full_gc", "requested_full_gc"),
}
# How many seeds away the second JVM is, and whether file names tell the two apart.
LAYOUTS = {
    "Alone": (0, True),
    "Beside another JVM": (1, True),
    "The same, named by pid": (1, False),
    "Beside a twin, named by pid": (len(SERVICES), False),
}


def service_of(seed: int) -> Service:
    return SERVICES[seed % len(SERVICES)]


def kinds_of(seed: int) -> list[str]:
    is_odd = seed // len(SERVICES) % 2 == 1
    left_out = {"full-gc": service_of(seed).collector == "zgc", "repeated": is_odd, "history": is_odd}
    left_out["drift"] = seed // len(SERVICES) % 3 != 0
    return [kind for kind in KINDS if not left_out.get(kind)]


def runs_of(kind: str) -> tuple[list[str], list[str]]:
    """The names of the baseline's runs and of the candidate's."""
    if kind == "repeated":
        return ["baseline", "baseline-2", "baseline-3"], ["identical", "identical-2", "identical-3"]
    if kind == "history":
        return ["baseline", "baseline-2", "baseline-3", "identical-2", "identical-3"], ["identical"]
    if kind == "drift":
        return ["baseline", *list(_DRIFT)[:-1]], list(_DRIFT)[-1:]
    return ["baseline"], [kind]


def workload(seed: int, kind: str) -> Parameters:
    service, draw = service_of(seed), random.Random(seed)
    live_mb, garbage_mb = draw.uniform(18, 28), draw.uniform(800, 1100)
    more = 1.3 if kind == "allocation" else _DRIFT.get(kind, 1.0)
    parameters = {
        "seed": random.Random(f"{seed} {kind}").randrange(1 << 30),
        "seconds": service.seconds,
        "threads": 2,
        "live_mb": live_mb * (1.3 if kind == "live-set" else 1.0),
        "garbage_mb": garbage_mb * more,
        "churn_mb": service.churn_mb * more,
        "window_mb": 0.5,
        "window_traffic_mb": 40 * more,
    }
    if kind != "full-gc":
        return parameters
    if service.collector in ("serial", "parallel"):  # a burst of sessions fills the old generation
        return parameters | {"spike_mb": 16, "spike_traffic_mb": 90}
    return parameters | {"explicit_gcs": 1}


def record(folder: Path, seed: int, kind: str) -> None:
    """A run's folder gets its name once the run is whole."""
    done, service = folder / f"{seed}-{kind}", service_of(seed)
    if not done.is_dir():
        collector, jdk = service.collector, service.jdk
        flags = [*collector_flags(collector, jdk), *service.flags.split()]
        flags += logging_flags(collector, jdk, service.level)
        run(jdk, flags, workload(seed, kind), done.with_suffix(".part")).log.parent.rename(done)


@cache
def analysed(folder: Path, seed: int, name: str) -> RunReport:
    (report,) = advisor.analyze(folder / f"{seed}-{name}" / LOG_NAME).runs
    return replace(report, overview=None, service=None)


def save(path: Path, service: Sequence[RunReport], other: Sequence[RunReport], is_named: bool) -> list[str]:
    """One side as a saved report, which compares as its logs do. Returns the names of the service's runs."""
    if is_named:
        names = [
            f"run-{n}/{name}.log"
            for name, own in (("service", service), ("other", other))
            for n in range(len(own))
        ]
    else:
        names = [f"gc-{pid}.log" for pid in random.Random(path.name).sample(range(1000, 32768), 6)]
    runs = [
        replace(each, name=name, files=[name]) for each, name in zip([*service, *other], names, strict=False)
    ]
    path.write_text(advisor.render(Report(runs=sorted(runs, key=lambda each: each.name)), "json"), "utf-8")
    return names[: len(service)]


def outcome(folder: Path, seed: int, partner: int, kind: str, *, is_named: bool, per_second: bool) -> str:
    """`failed` only if a regression is also named in its own row, and of the right JVM."""
    work = None if per_second and service_of(seed).seconds else _REQUESTS
    before, now = ([analysed(folder, seed, name) for name in side] for side in runs_of(kind))
    others = runs_of("repeated" if kind == "repeated" and kind in kinds_of(partner) else "identical")
    other_before, other_now = (
        [analysed(folder, partner, name) for name in side if partner != seed] for side in others
    )
    with tempfile.TemporaryDirectory() as scratch:
        # Runs are recorded in shuffled order, so a history must go by its numbers and not by their dates.
        reports = (
            [[replace(each, clock=None)] for each in before] if kind in ("history", "drift") else [before]
        )
        baseline = [Path(scratch, f"{number}.json") for number in range(len(reports))]
        other_before = [replace(each, clock=None) if reports[1:] else each for each in other_before]
        for path, runs in zip(baseline, reports, strict=True):
            save(path, runs, other_before, is_named)
        own = save(Path(scratch, "now.json"), now, other_now, is_named)
        report = advisor.analyze(
            Path(scratch, "now.json"),
            baseline=baseline,
            work=work,
            baseline_work=work,
            fail_on=["regression"],
        )
    (gate,) = report.gates
    parts = (
        [part for part in report.comparison.parts if own[0] in part.candidate_runs]
        if report.comparison
        else []
    )
    is_in_row = any(c.verdict == "worse" and c.metric in KINDS[kind] for part in parts for c in part.changes)
    if not is_in_row and (KINDS[kind] or gate.status != "passed"):
        click.echo(f"  seed {seed} ({service_of(seed)}), {kind}: {gate.status}. {gate.reason}", err=True)
    return "misnamed" if gate.status == "failed" and KINDS[kind] and not is_in_row else gate.status


def cell(outcomes: Sequence[str]) -> str:
    odd = [f", {outcomes.count(each)} {each}" for each in ("misnamed", "not evaluated") if each in outcomes]
    return f"{outcomes.count('failed')} of {len(outcomes)}{''.join(odd)}"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--first-seed", default=3000, help="The limits and the pairing were tuned on seeds below 3000.")
@click.option("--seeds", default=48)
@click.option("--at-once", default=6, help="JVMs that share the machine; they are each other's noise.")
@click.option("--per-second", is_flag=True, help="Do not state the work of the paced services.")
def main(folder: Path, first_seed: int, seeds: int, at_once: int, per_second: bool) -> None:
    chosen = range(first_seed, first_seed + seeds)
    runs = sorted(
        {(seed, name) for seed in chosen for kind in kinds_of(seed) for name in chain(*runs_of(kind))}
    )
    # The two runs of a pair must not share their moment, or they would share their noise.
    random.Random(first_seed).shuffle(runs)
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(lambda each: record(folder, *each), runs))
    table = {kind: [kind] for kind in KINDS}
    for layout, (distance, is_named) in LAYOUTS.items():
        click.echo(layout, err=True)
        for kind, row in table.items():
            pairs = [
                (seed, chosen[(at + distance) % seeds])
                for at, seed in enumerate(chosen)
                if kind in kinds_of(seed)
            ]
            row.append(
                cell(
                    [outcome(folder, *each, kind, is_named=is_named, per_second=per_second) for each in pairs]
                )
            )
    rows = [["Candidate", *LAYOUTS], ["---", *["--:"] * len(LAYOUTS)], *table.values()]
    click.echo("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
