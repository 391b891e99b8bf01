"""Within a service, set like against like. A name such as `gc-%p.log` may stand for any number of programs."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from advisor.compare.metrics import ALLOCATION, LIVE_SET, LOW_POINT, Metric
from advisor.model.report import Jvm, RunReport
from advisor.services.groups import SAME_HEAP, Runs, kinds_of, place, split_at_gaps

# The gaps in allocation and in the live set at which runs are no longer averaged.
_BETWEEN_STRANGERS = (1.15, 1.3)
_BETWEEN_NAMES = (1.5, 1.5)
_BETWEEN_REPLICAS = (2.0, 2.0)
_ABOVE_ALL = 1.25
_LEAST_RISE = math.log(1.04)  # of the mean of six runs, if one has risen by a quarter
_NAMESAKE_LEAD = 0.05  # of two runs that are about as near, the one with the same name is the partner
_MOST_STRANGERS = 6  # of more, those that are left to pair last are far apart by chance
_OVERLAP = 2.0  # seconds by which a restart may seem to begin before the last run's end

_Measure = Callable[[RunReport], float | None]


class Stratum(NamedTuple):
    baseline: Runs
    candidate: Runs  # either side is empty where nothing is like the other


def strata(baseline: Runs, candidate: Runs) -> list[Stratum]:
    if not baseline or not candidate:
        return [Stratum(baseline, candidate)]
    return [each for kind in _by_kind(baseline, candidate) for each in _by_behaviour(*kind)]


def are_alike(runs: Runs) -> bool:
    return len(kinds_of(runs)) == len(_clusters(runs, _measures(runs), _BETWEEN_NAMES)) == 1


def suspects(baseline: Runs, candidate: Runs) -> Iterator[Stratum]:
    """Single runs whose regression a mean would hide, since it widens the spread as much as it moves the mean."""
    if not baseline or not candidate[1:]:
        return
    measures = _measures([*baseline, *candidate])
    if len(baseline) == len(candidate) <= _MOST_STRANGERS and _may_hide_one(baseline, candidate, measures):
        yield from _one_by_one(baseline, candidate)
    for measure in measures:
        old, new = (
            sorted(filter(measure, runs), key=lambda run: measure(run) or 0) for runs in (baseline, candidate)
        )
        if old and new:
            least, most, now = (measure(run) or 0 for run in (old[0], old[-1], new[-1]))
            if now > most * _ABOVE_ALL and now - most > most - least:
                yield Stratum(old[-1:], new[-1:])


def forebears(run: RunReport, reports: Sequence[Runs]) -> list[Runs]:
    """A run of the last report, and in each earlier one the run that it would have been compared with."""
    line: list[Runs] = [[run]]
    for later, earlier in pairwise(reversed(reports)):
        steps = _one_by_one(earlier, later) if line[-1] and len(earlier) == len(later) else ()
        line.append(next((old for old, new in steps if new[0] is line[-1][0]), []))
    return line[::-1]


def _may_hide_one(baseline: Runs, candidate: Runs, measures: Sequence[_Measure]) -> bool:
    """Numbered names may be unlike programs too. Load that only moved among replicas leaves their mean as it was."""
    if not (_are_named(baseline) and _are_named(candidate)):
        return True
    replicas = {place(run).replica for run in baseline if not place(run).replica_set}
    if len(replicas) < len(baseline):  # repeats of a test, or the pods of one Deployment
        return False
    has_risen = any(_level(each, candidate) - _level(each, baseline) > _LEAST_RISE for each in measures)
    return has_risen and len(_clusters(baseline, measures, _BETWEEN_STRANGERS)) > 1


def _one_by_one(baseline: Runs, candidate: Runs) -> Iterator[Stratum]:
    singles = [[run] for run in baseline]
    return map(Stratum, singles, _shared_out(candidate, singles, _measures([*baseline, *candidate])))


def wall_span(run: RunReport) -> tuple[float, float] | None:
    """In seconds since 1970."""
    if not run.clock or not run.clock.anchors or run.start is None or run.end is None:
        return None
    return run.start + run.clock.anchors[0].offset, run.end + run.clock.anchors[-1].offset


def _by_kind(baseline: Runs, candidate: Runs) -> Iterator[Stratum]:
    """A changed heap, JDK or collector is what a comparison is often for, so the nearest kind will do."""
    old, new = kinds_of(baseline), kinds_of(candidate)
    # Replicas that are set up in another way, as a canary is, still have their service's baseline.
    only_kind = old[0] if len(old) == len({run.service for run in candidate}) == 1 else []
    for depth in (3, 2, 1, 0):
        for kind in list(new):
            fitting = [each for each in old if all(_agreements(each[0].jvm, kind[0].jvm)[:depth])]
            if (
                len(fitting) == 1
                and sum(all(_agreements(fitting[0][0].jvm, n[0].jvm)[:depth]) for n in new) == 1
            ):
                yield Stratum(fitting[0], kind)
                old, new = [each for each in old if each is not fitting[0]], [n for n in new if n is not kind]
    yield from (Stratum(only_kind, kind) for kind in new)
    yield from (Stratum(kind, []) for kind in old if kind is not only_kind)


def _agreements(old: Jvm, new: Jvm) -> tuple[bool, ...]:
    small, large = sorted((old.heap_max_bytes or 0, new.heap_max_bytes or 0))
    return old.collector == new.collector, large <= small * SAME_HEAP, old.jdk == new.jdk


def _by_behaviour(baseline: Runs, candidate: Runs) -> Iterator[Stratum]:
    measures = _measures([*baseline, *candidate])
    gaps = (
        _BETWEEN_REPLICAS
        if _are_one_program(baseline) and _are_one_program(candidate)
        else _BETWEEN_STRANGERS
    )
    old, new = ([run for run in runs if all(m(run) for m in measures)] for runs in (baseline, candidate))
    clusters = _clusters(old, measures, gaps)
    if not old or not new or len(clusters) == len(_clusters(new, measures, gaps)) == 1:
        yield Stratum(baseline, candidate)
        return
    # Runs that are too short to place still count, with their Full GCs and failures.
    unplaced = [run for run in candidate if not all(measure(run) for measure in measures)]
    are_replicas = all(place(run).workload is not None for run in baseline)
    for cluster, share in zip(clusters, _shared_out(new, clusters, measures), strict=True):
        parts = _clusters(share, measures, gaps)
        for part in parts:
            # Another program that is far smaller would pass for an improvement.
            is_far_below = any(_level(each, cluster) - _level(each, part) > math.log(2) for each in measures)
            is_foreign = parts[1:] and is_far_below and not _are_named(candidate)
            yield Stratum([] if is_foreign else cluster, part + unplaced)
            unplaced = []
        if not share and not are_replicas:
            yield Stratum(cluster, [])


def _shared_out(runs: Runs, clusters: Sequence[Runs], measures: Sequence[_Measure]) -> list[list[RunReport]]:
    """The nearest first. With as many runs on both sides, one that grew into another's size gets what is left."""
    distances = sorted(
        (
            sum(abs(_level(measure, [run]) - level) for measure, level in levels)
            - _NAMESAKE_LEAD * _shared_names(run, clusters[index][0]),
            at,
            index,
        )
        for index, levels in enumerate([(m, _level(m, cluster)) for m in measures] for cluster in clusters)
        for at, run in enumerate(runs)
    )
    is_even = len(runs) == sum(map(len, clusters))
    homes: dict[int, int] = {}
    filled = Counter[int]()
    for _, at, index in distances:
        if at not in homes and not (is_even and filled[index] == len(clusters[index])):
            homes[at] = index
            filled[index] += 1
    return [[run for at, run in enumerate(runs) if homes[at] == index] for index in range(len(clusters))]


def _shared_names(*runs: RunReport) -> int:
    """Of the file's and its folder's, as they were written."""
    ends = (place(run).source.split("/")[-2:] for run in runs)
    return sum(old == new for old, new in zip(*ends, strict=False))


def _level(measure: _Measure, runs: Runs) -> float:
    return fmean(math.log(measure(run) or 1) for run in runs)


def _clusters(runs: Runs, measures: Sequence[_Measure], gaps: Sequence[float]) -> list[list[RunReport]]:
    clusters = [list(runs)]
    for measure, gap in zip(measures, gaps, strict=False):
        clusters = [part for cluster in clusters for part in split_at_gaps(cluster, measure, gap)]
    return clusters


def _measures(runs: Runs) -> list[_Measure]:
    """Allocation, and a view of the live set that all the runs with a known allocation have."""
    per_work = all(run.profile.work for run in runs if run.profile)

    def of(metric: Metric) -> _Measure:
        def measure(run: RunReport) -> float | None:
            if not run.profile or not (figure := metric.figure_in(run.profile)):
                return None
            scale = run.profile.seconds_per_work if per_work and metric.work_unit else 1
            return max(figure.value, 4 * metric.least_amount) * scale  # ratios between trifles say nothing

        return measure

    allocating = list(filter(of(ALLOCATION), runs))
    views = [of(view) for view in (LOW_POINT, *LIVE_SET) if all(map(of(view), allocating))]
    return [of(ALLOCATION), *views[:1]]


def _are_one_program(runs: Runs) -> bool:
    """Whether names or times show them to be replicas, repeats or restarts."""
    return all(
        _took_turns(own) if all(map(wall_span, own)) else _are_numbered(own) for own in _by_replica(runs)
    )


def _are_named(runs: Runs) -> bool:
    """Whether their names show it too. Programs that run one after the other need not be the same."""
    return _are_one_program(runs) and all(map(_are_numbered, _by_replica(runs)))


def _by_replica(runs: Runs) -> Iterable[Runs]:
    replicas = defaultdict(list)
    for run in runs:
        replicas[place(run).replica].append(run)
    is_one_name = len({place(run).stems[place(run).workload or 0 :] for run in runs}) == 1
    return replicas.values() if is_one_name else [runs]


def _took_turns(runs: Runs) -> bool:
    spans = sorted(filter(None, map(wall_span, runs)))
    return all(later[0] >= earlier[1] - _OVERLAP for earlier, later in pairwise(spans))


def _are_numbered(runs: Runs) -> bool:
    """Or they are all in one file."""
    return len({place(run).turn for run in runs}) == len({place(run).source for run in runs})
