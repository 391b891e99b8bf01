"""The verdict, findings, nesting and flags of a corpus log, as the snapshots hold them.

After a change that is meant to alter them, `python -m tests.snapshots.outline` writes the snapshots again.
"""

import os
import pickle
from functools import cache
from pathlib import Path

import advisor
from advisor.model.files import write_atomically
from tests.support import CORPUS, RECORDINGS

FOLDER = Path(__file__).parent
FLAGS = {case["log"]: case["flags"] for case in RECORDINGS}


@cache
def report_of(log):
    """Made once in a test run, whichever worker asks first."""
    folder = os.environ.get("GCADVISE_TEST_REPORTS")
    shared = folder and Path(folder, log.replace("/", "-"))
    if shared and shared.exists():
        return pickle.loads(shared.read_bytes())
    report = advisor.analyze(CORPUS / log, flags=FLAGS[log])
    if shared:
        write_atomically(shared, pickle.dumps(report))
    return report


def outline(log):
    (run,) = report_of(log).runs
    lines = [f"{log}: {run.verdict}"]
    depths = {None: 0}
    for finding in run.findings:
        depths[finding.rule] = depths[finding.symptom_of] + 1
        lines.append(f"{'  ' * depths[finding.rule]}{finding.rule} ({finding.severity})")
    if run.changes:
        lines.append(f"  run with: {' '.join(run.recommended_flags)}")
    return "\n".join(lines)


def snapshot_file(log):
    return FOLDER / f"{Path(log).parent.name}.txt"


def stored(log):
    blocks = snapshot_file(log).read_text().strip().split("\n\n")
    return next((block for block in blocks if block.startswith(f"{log}: ")), None)


if __name__ == "__main__":
    for path in set(map(snapshot_file, FLAGS)):
        logs = sorted(log for log in FLAGS if snapshot_file(log) == path)
        path.write_text("\n\n".join(map(outline, logs)) + "\n")
