"""Which runs decide the gates. A service that the user named and that has no log passes none."""

from collections.abc import Collection, Sequence

from advisor.compare.gates import judge
from advisor.model.comparison import Gate
from advisor.model.report import BudgetReport, Report
from advisor.model.words import some
from advisor.pipeline.roster import Roster
from advisor.services.groups import groups_of, runs_called


def apply_gates(report: Report, fail_on: Collection[str], names: Sequence[str], roster: Roster) -> None:
    """`names` are the services that decide; without any, all do."""
    groups = groups_of(report.runs, roster.patterns)
    called = {name: runs_called(name, groups) for name in names}
    chosen = {run.name for runs in called.values() for run in runs}
    runs = [run for run in report.runs if run.name in chosen or not names]
    report.gated_services = list({run.service or run.name: None for run in runs}) if names else []
    report.gates = judge(report, runs, fail_on)
    if names and report.comparison and not report.gates:  # --gate alone asks for the plainest gate
        report.gates = judge(report, runs, ["regression"])

    has_logs = any(run.files for run in report.runs)
    if not has_logs and any(run.budgets != BudgetReport() for run in runs):
        report.notes.append("The budgets for pauses and throughput need a log, and were not checked.")
    present = f"The services are {some(list({run.service or run.name: None for run in report.runs}), 10)}"
    absent = {name: f"--gate {name}" for name, own in called.items() if not own}
    keys = roster.entries_for([group.service for group in groups])
    # A run with no entry may be the very service that an unused entry is meant for.
    if has_logs and any(group.service.name not in keys for group in groups):
        unused = {name: entry for name, entry in roster.entries.items() if name not in keys.values()}
        budgeted = [name for name, entry in unused.items() if entry.max_pause or entry.min_throughput]
        absent = {name: f"the budgets of {name}" for name in budgeted if not names} | absent
        if others := [name for name in unused if name not in absent]:
            report.notes.append(
                f"No log belongs to {some(others)}, which the configuration names. {present}."
            )
    for name, gate in absent.items():
        reason = f"No log belongs to {name}. {present}; --service {name}=PATTERN says which logs are its."
        report.gates.append(Gate(name=gate, status="not evaluated", reason=reason))
