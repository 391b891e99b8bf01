"""Records programs that have one planted fault among busier innocent code, and scores the first site:

python -m benchmarks.flight.sites record FOLDER reported
python -m benchmarks.flight.sites score FOLDER reported

A case is right if the guilty method is the first site of the first finding that asks its question and has sites.
With no such finding it is wrong. The runs last seconds, so the shortest growth that counts as a leak is lowered to
one second. The real applications must be installed; see benchmarks/applications.
"""

import argparse
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import msgspec

from advisor import analyze
from advisor.rulebook import load_rulebook
from benchmarks.applications import catalog, install
from corpus import jdks

_PROGRAMS = Path(__file__).with_name("programs")
_ALSO = {"leak": "kept", "allocation": "burst"}  # questions that ask for the same
_SECONDS = "5"
_CONFIG = "thresholds:\n  memory-leak: {shortest: 1s}\n"


class Case(msgspec.Struct, forbid_unknown_fields=True):
    program: str
    fault: str
    asks: str
    jdks: list[int]
    settings: str
    flags: str
    guilty: str = ""  # by default the fault of that name in Gateway


def cases(name: str, folder: Path) -> Iterator[tuple[Case, int, Path]]:
    listed = msgspec.yaml.decode(_PROGRAMS.with_name("planted.yaml").read_bytes(), type=dict[str, list[Case]])
    for case in listed[name]:
        for jdk in case.jdks:
            yield case, jdk, folder / f"{case.program}-{case.fault}-{case.settings}-jdk{jdk}.jfr"


def compiled(folder: Path) -> Path:
    """The programs that need no application, for every JDK."""
    classes = folder / "classes"
    if not classes.exists():
        classes.mkdir(parents=True)
        sources = [_PROGRAMS / f"{name}.java" for name in ("Service", "Shop", "Gateway")]
        subprocess.run([jdks.tool(8, "javac"), "-d", classes, *sources], check=True)
    return classes


def record(case: Case, jdk: int, recording: Path) -> None:
    classes = compiled(recording.parent)
    flags = [*case.flags.split(), f"-XX:StartFlightRecording=settings={case.settings},filename={recording}"]
    application = next((each for each in catalog.applications() if each.name == case.program), None)
    command = [str(jdks.java(jdk)), *flags, "-cp", str(classes), case.program, case.fault, _SECONDS]
    if application:
        command = install.command(
            application, (*flags, f"-Ddriver={application.driver}", f"-Dfault={case.fault}")
        )
        at = command.index("-cp") + 1
        command[at], command[at + 2] = os.pathsep.join([command[at], str(classes)]), "Planted"
        if not (classes / "Planted.class").exists():
            javac = Path(command[0]).with_stem("javac")
            subprocess.run([javac, "-cp", command[at], "-d", classes, _PROGRAMS / "Planted.java"], check=True)
    done = subprocess.run(command, capture_output=True, text=True, timeout=90, check=False)
    if done.returncode:
        print(f"{recording.name}: exit status {done.returncode}: {done.stderr[:200]}")


def score(name: str, folder: Path) -> None:
    config = folder / "gcadvise.yaml"
    config.write_text(_CONFIG)
    book, results = load_rulebook([]), []
    for case, _, recording in cases(name, folder):
        findings = analyze(recording, config=config).runs[0].findings
        questions = {case.asks, _ALSO.get(case.asks, "")}
        finding = next(
            (each for each in findings if each.sites and book.entries[each.rule].spec.sites in questions),
            None,
        )
        first = finding.sites[0].frame if finding else None
        results.append(first == (case.guilty or f"Gateway$Faults.{case.fault}"))
        said = f"{finding.rule} names {first}" if finding else f"no such finding among {len(findings)}"
        print(f"{'right' if results[-1] else 'WRONG'} {recording.stem}: {said}")
    print(f"The first site is the guilty method in {sum(results)} of {len(results)} recordings.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("set", choices=["tuning", "reported"])
    parser.add_argument("--most", type=int, help="record no more than this many that are missing")
    given = parser.parse_args()
    if given.action == "score":
        return score(given.set, given.folder)
    for missing in [each for each in cases(given.set, given.folder) if not each[2].exists()][: given.most]:
        record(*missing)
    return None


if __name__ == "__main__":
    main()
