"""Runs the corpus's workloads with a GC log and a recording at once, and holds the two against each other:

python -m benchmarks.flight.agreement record FOLDER reported
python -m benchmarks.flight.agreement score FOLDER reported

Pauses agree if their number is that of the GCPhasePause events that `jfr print` lists, and their total is within
0.1% of those. The first cause is the rule of the first finding that is a warning or worse, or none. The log is
written at the standard level and read with the JVM's flags; the recording has the default settings.
"""

import argparse
import json
import re
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path

from advisor import analyze
from advisor.model.report import RunReport
from corpus import jdks, options, run
from corpus.case import Recording, recordings

_SETS = ("tuning", "reported", "spare")
_LONGEST_SECONDS = 6
_RECORDING = "run.jfr"


def cases(name: str) -> Iterator[Recording]:
    """A third of the short cases each. The reported set also has the stress run of every JDK and collector.

    A JVM that halts on an OutOfMemoryError writes no recording, so those cases are left out.
    """
    for each in recordings():
        case = each.case
        if case.out_of_memory or case.freeze_seconds or case.workload.get("seconds", 0) > _LONGEST_SECONDS:
            continue
        if each.kind == "format":
            if name == "reported" and each.level == "standard":
                yield each
        elif _SETS[zlib.crc32(each.name.encode()) % len(_SETS)] == name:
            yield each


def record(case: Recording, folder: Path) -> None:
    logging = options.logging_flags(case.case.collector, case.jdk)
    flags = [*case.flags, *logging, f"-XX:StartFlightRecording=filename={_RECORDING}"]
    try:
        run.run(case.jdk, flags, case.case.workload, folder, cpus=case.case.cpus, timeout_seconds=30)
    except run.WorkloadError as error:
        print(f"{case.name}: {error}")


def printed_pauses(recording: Path) -> list[float]:
    """In seconds. They are kept, since each call starts a JVM."""
    kept = recording.with_name("pauses.json")
    if not kept.exists():
        tool = jdks.tool(max(jdks.available()), "jfr")
        command = [str(tool), "print", "--json", "--events", "jdk.GCPhasePause", str(recording)]
        kept.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    durations = (
        event["values"]["duration"] for event in json.loads(kept.read_bytes())["recording"]["events"]
    )
    return [float(re.sub("[PTS]", "", each)) for each in durations]


def first_cause(report: RunReport) -> str | None:
    return next((each.rule for each in report.findings[:1] if each.severity != "info"), None)


def score(chosen: list[Recording], top: Path) -> None:
    runs = same_pauses = same_cause = 0
    for case in chosen:
        recording, log = top / case.name / _RECORDING, top / case.name / options.LOG_NAME
        if not recording.exists() or not recording.stat().st_size:
            print(f"{case.name}: no recording")
            continue
        (flown,), (logged,) = analyze(recording).runs, analyze(log, flags=" ".join(case.flags)).runs
        printed, summary = printed_pauses(recording), flown.summary
        count, total = summary.pause_count or 0, (summary.pause_total_ms or 0) / 1000
        pauses_agree = count == len(printed) and abs(total - sum(printed)) <= 0.001 * sum(printed)
        causes = first_cause(flown), first_cause(logged)
        runs, same_pauses, same_cause = (
            runs + 1,
            same_pauses + pauses_agree,
            same_cause + (len({*causes}) == 1),
        )
        if not pauses_agree:
            print(
                f"{case.name}: {count} pauses of {total:.4f} s, printed {len(printed)} of {sum(printed):.4f} s"
            )
        if causes[0] != causes[1]:
            print(f"{case.name}: the recording says {causes[0]} ({flown.verdict}), the log {causes[1]}")
    print(f"Of {runs} runs, the pauses agree in {same_pauses} and the first cause in {same_cause}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("set", choices=_SETS)
    parser.add_argument("--most", type=int, help="record no more than this many that are missing")
    given = parser.parse_args()
    chosen = list(cases(given.set))
    if given.action == "score":
        return score(chosen, given.folder)
    for case in [each for each in chosen if not (given.folder / each.name).exists()][: given.most]:
        record(case, given.folder / case.name)
    return None


if __name__ == "__main__":
    main()
