"""The one place where these tests reach into the product for its facts."""

import tempfile
from pathlib import Path

from advisor.deployments import launches_in, recognised
from advisor.facts.catalogue import Budgets, Facts, catalogue
from advisor.facts.setup import Given, setup_of
from advisor.flags import read_options
from advisor.model.run import Run
from advisor.pipeline.deployed import given_with
from advisor.readers import read_runs
from advisor.sources import discover


def facts_of(
    log,
    *,
    flags=None,
    jdk=None,
    cpus=None,
    memory=None,
    max_pause=None,
    min_throughput=None,
    goal="latency",
    deployment=None,
    snapshot=None,
):
    """A function from a fact's name to its value in seconds, bytes or shares, or None if it is unknown."""
    run = Run()
    if log is not None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "gc.log")
            path.write_text(log, encoding="utf-8")
            with discover([path]) as found:
                (run,), _ = read_runs(found.sources)
    if snapshot:
        run.snapshot = run.snapshot.then(snapshot)
    given = Given(read_options(flags) if flags else None, jdk, cpus, memory)
    if deployment is not None:
        given = given_with(given, *launches_in([recognised("deployment", deployment)], is_one_jvm=True))
    return Facts(run, setup_of(run, given), Budgets(max_pause, min_throughput, goal)).value


def fact_names():
    return set(catalogue())
