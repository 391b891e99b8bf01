"""Record the corpus on real JVMs: `python -m corpus.record [--only TEXT]`."""

import contextlib
import gzip
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from corpus import jdks
from corpus.case import Recording, recordings
from corpus.freeze import freeze_during_pause
from corpus.run import Outcome, WorkloadError, run

CORPUS = Path(__file__).parent
MANIFEST = CORPUS / "manifest.json"

_ATTEMPTS = 3
_SPARE_SECONDS = 150
_LARGEST_PLAIN_BYTES = 32_000
_ABSOLUTE_PATH = re.compile(r"(?<![\w)\]/])/(?:home|Users|root|tmp|var|opt|usr|work)/\S*")

Entry = dict[str, Any]


@click.command()
@click.option("--only", multiple=True, metavar="TEXT", help="Record only logs whose path contains TEXT.")
def main(only: tuple[str, ...]) -> None:
    """Run the cases and store their logs. A run that misses its symptom leaves the old log in place."""
    known = recordings()
    chosen = [each for each in known if not only or any(text in each.name for text in only)]
    if not chosen:
        raise click.UsageError("no case matches --only")
    failures = 0
    for recording in chosen:
        if jdks.java(recording.jdk) is None:
            click.echo(f"skipped {recording.name}: {jdks.home_variable(recording.jdk)} names no JDK")
            continue
        try:
            entry = _record_with_retries(recording)
        except WorkloadError as error:
            click.echo(f"FAILED {recording.name}: {error}")
            failures += 1
        else:
            _update_manifest(entry, known)
            click.echo(f"recorded {entry['log']}")
    raise SystemExit(1 if failures else 0)


def _record_with_retries(recording: Recording) -> Entry:
    """The work is fixed, but whether a concurrent collector keeps up with it depends on timing."""
    for _ in range(_ATTEMPTS - 1):
        with contextlib.suppress(WorkloadError):
            return _record(recording)
    return _record(recording)


def _record(recording: Recording) -> Entry:
    case = recording.case
    with tempfile.TemporaryDirectory() as scratch:
        outcome = run(
            recording.jdk,
            [*recording.flags, *recording.logging],
            case.workload,
            Path(scratch),
            cpus=case.cpus,
            watcher=freeze_during_pause(case.freeze_seconds) if case.freeze_seconds else None,
            timeout_seconds=_SPARE_SECONDS + case.workload.get("seconds", 0),
        )
        if faults := list(_faults(recording, outcome)):
            raise WorkloadError("; ".join(faults))
        # As where one stream holds both, such as a container's output.
        printed = outcome.output.encode() if case.workload.get("print_errors") else b""
        stored = _store(recording, outcome.log.read_bytes() + printed)
    return {
        "log": stored.relative_to(CORPUS).as_posix(),
        "jdk": recording.jdk,
        "collector": case.collector,
        "flags": " ".join(recording.flags),
        "logging": " ".join(recording.logging),
        "kind": recording.kind,
        "planted": case.planted,
        "out_of_memory": outcome.out_of_memory,
        "jvm_figures": outcome.jvm_figures,
    }


def _faults(recording: Recording, outcome: Outcome) -> Iterator[str]:
    case, text = recording.case, outcome.log.read_text(errors="replace")
    if outcome.out_of_memory != case.out_of_memory:
        yield "ran out of memory" if outcome.out_of_memory else "did not run out of memory"
    yield from (f"the log lacks /{pattern}/" for pattern in case.shows if not re.search(pattern, text))
    yield from (f"the log shows /{pattern}/" for pattern in case.lacks if re.search(pattern, text))
    if path := _ABSOLUTE_PATH.search(text):
        yield f"the log holds a local path, {path.group()}"


def _store(recording: Recording, content: bytes) -> Path:
    plain, packed = CORPUS / f"{recording.name}.log", CORPUS / f"{recording.name}.log.gz"
    plain.parent.mkdir(exist_ok=True)
    if recording.case.keep_plain or len(content) <= _LARGEST_PLAIN_BYTES:
        packed.unlink(missing_ok=True)
        plain.write_bytes(content)
        return plain
    plain.unlink(missing_ok=True)
    packed.write_bytes(gzip.compress(content, mtime=0))
    return packed


def _update_manifest(entry: Entry, known: list[Recording]) -> None:
    """Replaces the entry of the same name, and drops those whose case is gone."""
    previous: list[Entry] = json.loads(MANIFEST.read_text()) if MANIFEST.exists() else []
    by_name = {each["log"].partition(".log")[0]: each for each in [*previous, entry]}
    entries = [by_name[name] for name in sorted(by_name.keys() & {each.name for each in known})]
    MANIFEST.write_text(json.dumps(entries, indent=1) + "\n")


if __name__ == "__main__":
    main()
