"""The code behind a finding or, where the input does not show it, how to record it."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from advisor.facts.catalogue import Facts
from advisor.model.code import Question
from advisor.model.report import Finding, Site
from advisor.model.units import Unit, show
from advisor.rulebook import Rulebook

if TYPE_CHECKING:
    from advisor.derive.blame import Blamed

_MOST_SITES = 5
_LEAST_SHARE = 0.03  # of any site but the first
_INCIDENT = 0.5  # of the run, at most
_EVENTS_SINCE = 17  # the JDK that brought samples of allocation, and the event for System.gc()
_RECORDING_UPDATE = 262
_START = "jcmd PID JFR.start settings=profile duration=10m filename=gcadvise.jfr"
_WITH_SIZES = " jdk.ObjectAllocationOutsideTLAB#enabled=true"
_HISTOGRAM = "jcmd PID GC.class_histogram > classes-1.txt"
_WANTED: dict[Question, str] = {
    "leak": "the method that allocates what leaks",
    "kept": "the methods whose objects fill the heap",
    "humongous": "the method that allocates these objects",
    "allocation": "the methods that allocate most",
    "burst": "the method behind the burst",
    "explicit-gc": "the caller",
}
_COURSES = {"growing": "allocated all through the run", "once": "loaded once", "recent": "allocated lately"}


def add_sites(findings: Sequence[Finding], book: Rulebook, facts: Facts) -> None:
    for finding in findings:
        question = book.entries[finding.rule].spec.sites
        # Whoever allocates or keeps most is not to blame for a symptom of something else.
        if not question or (finding.symptom_of and question in ("kept", "allocation")):
            continue
        if facts.series.run.code.is_recorded and question != "classes":
            _from_recording(finding, question, facts)
        if question in ("leak", "kept", "classes") and not any(site.frame for site in finding.sites):
            _from_histograms(finding, facts)
        if question != "classes":
            _advise(finding, question, facts)


def _from_recording(finding: Finding, question: Question, facts: Facts) -> None:
    from advisor.derive.blame import Culprits

    run = facts.series.run
    culprits, found = Culprits(run.code), []
    if question == "explicit-gc":
        found, finding.sites_are = culprits.callers(run.start, run.end), "calls of System.gc()"
    elif question == "humongous":
        least = facts.g1.region_size / 2
        found = culprits.large_allocators(least, run.start, run.end)
        finding.sites_are = f"bytes in objects of over {show(least, Unit.SIZE)}"
        if not found:
            likely = culprits.likely_large_allocators(least, facts.series)[:_MOST_SITES]
            finding.sites = [_site(each, None, "likely, since no sizes were recorded") for each in likely]
    elif question in ("allocation", "burst"):
        start, end = _incident(finding, facts)
        if question == "burst" or end - start < _INCIDENT * (run.end - run.start):
            found, finding.sites_are = culprits.risers(start, end), "extra allocation at that time"
        if not found:
            found, finding.sites_are = culprits.allocators(start, end), "bytes allocated"
    else:
        found, finding.sites_are = culprits.keepers(facts.derived), "sampled objects that stayed"
        if question == "leak":
            # A leak that set in late has only recent objects.
            courses = {each.course for each in found}
            found = [
                each for each in found if each.course == ("growing" if "growing" in courses else "recent")
            ]
    total = sum(each.weight for each in found)
    shown = [each for index, each in enumerate(found) if not index or each.weight >= _LEAST_SHARE * total]
    finding.sites += [
        _site(each, each.weight / total, each.course and _COURSES[each.course])
        for each in shown[:_MOST_SITES]
    ]
    finding.sites_are = finding.sites_are if finding.sites else None


def _incident(finding: Finding, facts: Facts) -> tuple[float, float]:
    """When its harm was done, from the collection before: what filled the heap was allocated since then."""
    run, timing = facts.series.run, finding.timing
    start, end = (timing.start, timing.end) if timing else (finding.start, finding.end)
    if start is None or end is None:
        return run.start, run.end
    earlier = facts.series.time[facts.series.is_evacuation & (facts.series.time < start - 0.001)]
    return facts.derived.run_up(float(earlier[-1]) if len(earlier) else start), end


def _site(blamed: "Blamed", share: float | None, note: str | None) -> Site:
    frame, line, stack, class_name = blamed.place
    rounded = None if share is None else round(float(share), 3)
    return Site(frame=frame, line=line, class_name=class_name, share=rounded, stack=list(stack), note=note)


def _from_histograms(finding: Finding, facts: Facts) -> None:
    """A class with few bytes may hold all the rest, so small shares are listed too."""
    if grown := facts.histograms.grown:
        total = sum(grown.values())
        finding.sites_are = "growth between the class histograms"
        finding.sites = [
            Site(class_name=name, share=round(growth / total, 3), note=f"grew by {show(growth, Unit.SIZE)}")
            for name, growth in list(grown.items())[:_MOST_SITES]
            if growth >= total / 1000
        ]


def _can_record(facts: Facts) -> bool:
    """OpenJDK has had Flight Recorder since 11, and 8 got it with an update."""
    update = re.match(r"1\.8\.0_(\d{1,3})", facts.series.run.header.get("banner", ""))
    jdk = facts.settings.jdk
    return int(update[1]) >= _RECORDING_UPDATE if update else jdk.high >= 11 or jdk.low <= 8 <= jdk.high


def _advise(finding: Finding, question: Question, facts: Facts) -> None:
    jdk, traits, first = facts.settings.jdk, facts.series.traits, next(iter(finding.sites), Site())
    if (first.frame and first.share is not None) or not traits.is_hotspot or not _can_record(facts):
        return
    wanted = "each object's size" if first.frame else _WANTED[question]
    if question == "explicit-gc" and jdk.high < _EVENTS_SINCE:
        finding.sites_advice = f"From JDK {_EVENTS_SINCE} on, Flight Recorder names the caller."
    elif question in ("leak", "kept") and not traits.samples_old_objects:
        if not finding.sites:
            finding.sites_advice = (
                "To see which classes grow, give gcadvise two histograms, taken minutes apart:"
            )
            finding.sites_command = _HISTOGRAM
    else:
        needs = f" (on JDK 8, that takes update {_RECORDING_UPDATE} or later)" * (jdk.low <= 8)
        finding.sites_advice = (
            f"To see {wanted}, record while it happens{needs}, and give gcadvise that file too:"
        )
        finding.sites_command = _START + _WITH_SIZES * (question == "humongous" and jdk.low >= _EVENTS_SINCE)
