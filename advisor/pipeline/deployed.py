"""A run together with its deployment: which container it is, and the advice in that file's terms."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from advisor.facts.setup import Given, setup_of
from advisor.flags.defaults import same_value
from advisor.model.deployment import Deployment
from advisor.model.report import FlagChange, RunReport
from advisor.model.run import Run
from advisor.model.words import first_few

if TYPE_CHECKING:
    from advisor.deployments.launch import Launch

_ABOUT_THE_HEAP = ("container-headroom-low",)


def given_with(given: Given, launch: "Launch") -> Given:
    """What the command line says wins."""
    options = launch.options + given.options if given.options else launch.options
    deployment = (
        launch.deployment._replace(limit=None, limit_follows_heap=False)
        if given.memory
        else launch.deployment
    )
    return Given(
        options, given.jdk or launch.jdk, given.cpus or launch.cpus, given.memory or launch.memory, deployment
    )


def launch_for(run: Run, launches: Sequence["Launch"]) -> "Launch | None":
    """Of several, the one whose heap and collector are those of the log, or else the one that was killed."""
    # Replicas are all alike, but that one may have been killed.
    by_kill = sorted(launches, key=lambda each: bool(each.deployment.kill))
    fitting = list({(each.options, each.jdk, each.cpus, each.memory): each for each in by_kill}.values())
    if len(fitting) > 1:
        fitting = [each for each in fitting if _fits(run, each)]
        fitting = [each for each in fitting if each.deployment.kill] or fitting
    if len(fitting) == 1:
        run.notes += fitting[0].notes
        return fitting[0]
    if launches:
        names = first_few([each.deployment.name for each in launches])
        run.doubts.append(f"Nothing tells which container this JVM ran in, so none was checked: {names}.")
    return None


def _fits(run: Run, launch: "Launch") -> bool:
    logged = setup_of(run, Given()).settings
    planned = setup_of(Run(), given_with(Given(), launch)).settings
    heap, asked = logged.max_heap() if logged.value("MaxHeapSize") else None, planned.max_heap()
    if heap and asked and not same_value("MaxHeapSize", asked, heap):
        return False
    is_too_large = asked and (logged.use.heap_committed or 0) > 1.02 * asked
    return not is_too_large and (not run.collector or planned.collector in (None, run.collector))


def put_in_its_terms(
    report: RunReport, run: Run, deployment: Deployment, citations: dict[str, list[tuple[int, str]]]
) -> None:
    """Each change says where to make it, and each finding cites the options that it is about."""
    report.deployment = deployment.name
    for change in report.changes:
        change.place = _place(change, deployment)
    if deployment.limit_follows_heap and report.recommended_flags:  # Spark refuses -Xmx among its options
        report.recommended_flags = [flag for flag in report.recommended_flags if not flag.startswith("-Xmx")]
    for finding in report.findings:
        changed = [change.old for change in report.changes if change.rule == finding.rule and change.old]
        about = [text for text in deployment.options if text in changed or _is_named(text, finding.summary)]
        is_about_heap = finding.rule in _ABOUT_THE_HEAP or any(text.startswith("-Xmx") for text in changed)
        if finding.rule in _ABOUT_THE_HEAP:
            about += [
                text
                for text in deployment.options
                if text.startswith(("-Xmx", "-XX:Max")) and "GC" not in text
            ]
        places = [deployment.options[text] for text in about]
        places += [deployment.heap] if deployment.heap and is_about_heap else []
        cited = {run.quote_at(order)[:2] for order, _ in citations[finding.rule] if run.is_quoted(order)}
        for quote in sorted({place.quote for place in places if place.quote[:2] not in cited}):
            citations[finding.rule].append((run.order_for(quote), "where it is set"))


def _is_named(option: str, text: str) -> bool:
    name = option.removeprefix("-XX:").lstrip("+-").partition("=")[0]
    return option in text or (option.startswith("-XX:") and name in text)


def _place(change: FlagChange, deployment: Deployment) -> str:
    if deployment.heap and change.new and change.new.startswith("-Xmx"):
        return f"Set {deployment.heap} to {change.new.removeprefix('-Xmx')}, in place of -Xmx."
    return f"In {deployment.options.get(change.old or '', deployment.home)}."
