"""Group findings across runs."""

from collections.abc import Sequence

from advisor.model.comparison import SharedFinding
from advisor.model.report import SEVERITIES, RunReport


def shared_findings(runs: Sequence[RunReport], *, roots_only: bool = False) -> list[SharedFinding]:
    """One entry for each rule: the most severe first, then the most widespread."""
    by_rule: dict[str, SharedFinding] = {}
    for run in runs:
        for found in run.findings:
            if roots_only and found.symptom_of:
                continue
            first = SharedFinding(rule=found.rule, title=found.title, severity=found.severity, runs=[])
            shared = by_rule.setdefault(found.rule, first)
            shared.severity = min(shared.severity, found.severity, key=SEVERITIES.index)
            if run.name not in shared.runs[-1:]:
                shared.runs.append(run.name)
    return sorted(by_rule.values(), key=lambda each: (SEVERITIES.index(each.severity), -len(each.runs)))
