"""Deployments that are given in place of a log."""

from collections.abc import Sequence

from advisor.deployments import File, launches_in
from advisor.model.report import Jvm, Report, RunReport, Signals, Summary
from advisor.model.run import Run
from advisor.model.words import first_few
from advisor.pipeline.citing import cite
from advisor.pipeline.run_report import Request, draft_report, finish

_NO_OPTIONS = (
    "No JVM option was found, so the JVM's defaults are assumed. "
    "If some are set elsewhere, as in a Dockerfile, add them with --flags or --flags-file."
)


def check_deployments(files: Sequence[File], request: Request, *, is_one_jvm: bool) -> Report:
    """One run for each JVM in them."""
    # Nobody keeps a pod's description among other files, so a lone Dockerfile beside it is that of its image.
    is_one_jvm |= sorted(file.kind for file in files) == ["description", "dockerfile"]
    launches = launches_in(files, is_one_jvm=is_one_jvm)
    if not launches:
        has_flags = request.given.options is not None
        return Report(runs=[finish(draft_report(Run(), request)) if has_flags else _without_jvm(files)])
    drafts = [draft_report(Run(), request._replace(launches=[launch])) for launch in launches]
    cite(drafts)
    for draft, launch in zip(drafts, launches, strict=True):
        draft.report.name = launch.deployment.name
        if not (launch.options.items or launch.options.is_partial or request.given.options):
            draft.report.notes.append(_NO_OPTIONS)
    with_jvm = {launch.deployment.name.rpartition(":")[0] for launch in launches}
    without = [] if is_one_jvm else [file.name for file in files if file.name not in with_jvm]
    notes = [f"There is no JVM in {first_few(without, most=5)}."] if without else []
    return Report(notes=notes, runs=list(map(finish, drafts)))


def _without_jvm(files: Sequence[File]) -> RunReport:
    name = first_few([file.name for file in files])
    return RunReport(
        name=name,
        files=[],
        jvm=Jvm(collector=None, jdk=None),
        verdict="healthy",
        coverage=None,
        summary=Summary(),
        signals=Signals(),
        findings=[],
        recommended_flags=None,
        deployment=name,
        has_jvm=False,
    )
