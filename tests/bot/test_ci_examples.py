"""Run the script steps of the Action and of the GitLab example, as their runners do."""

import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml
from bot_support import ROOT, SICK, Service
from fake_forge import Fault, Forge

from advisor import analyze, render

pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")

ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
SCRIPTS = Path(sysconfig.get_path("scripts"))
# Stands in for uv in the install step, which would otherwise need a package index.
FAKE_UV = f"""#!/bin/sh
case "$1" in
  venv) mkdir -p "$5/bin" ;;
  pip) test -f "$6/pyproject.toml" && ln -s '{SCRIPTS}/gcadvise' "$5/bin/gcadvise" ;;
esac
"""


class Job(NamedTuple):
    status: int
    outputs: dict[str, str]
    summary: str
    log: str


def bash(script: str, folder: Path, variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)


def run_action(folder: Path, forge: Forge, inputs: dict[str, str]) -> Job:
    uv, output, summary = (folder / name for name in ("uv", "output", "summary"))
    uv.write_text(FAKE_UV)
    uv.chmod(0o755)
    runner = forge.environment | {
        "RUNNER_TEMP": str(folder),
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_OUTPUT": str(output),
        "GITHUB_STEP_SUMMARY": str(summary),
    }
    context = {"github.token": runner.pop("GITHUB_TOKEN"), "steps.uv.outputs.uv-path": str(uv)}

    def expand(text: str) -> str:
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: context.get(found[1], ""), text)

    for name, declared in ACTION["inputs"].items():
        context[f"inputs.{name}"] = inputs.get(name, expand(declared.get("default", "")))
    log = ""
    for step in ACTION["runs"]["steps"][1:]:
        output.write_text("")
        ended = bash(
            step["run"], folder, runner | {name: expand(value) for name, value in step["env"].items()}
        )
        log += ended.stdout + ended.stderr
        pairs = (line.partition("=") for line in output.read_text().splitlines())
        context |= {f"steps.{step['id']}.outputs.{name}": value for name, _, value in pairs}
        if ended.returncode:
            break
    outputs = {name: expand(declared["value"]) for name, declared in ACTION["outputs"].items()}
    return Job(ended.returncode, outputs, summary.read_text(encoding="utf-8"), log)


@pytest.mark.parametrize(("eden", "status", "result"), [(300, 0, "passed"), (400, 1, "failed")])
@pytest.mark.parametrize("is_read_only", [False, True])
def test_the_gate_decides_whatever_becomes_of_the_comment(
    tmp_path: Path,
    start_forge: Callable[[str], Forge],
    eden: int,
    status: int,
    result: str,
    is_read_only: bool,
) -> None:
    forge = start_forge("github")
    forge.faults += [Fault("POST", 403)] * is_read_only
    Service().write(tmp_path / "main branch" / "gc.log")
    Service(eden=eden, seed=2).write(tmp_path / "$(touch run) logs" / "gc.log")
    inputs = {
        "logs": "$(touch run) logs/*.log\n",
        "baseline": "main branch",
        "flags": "-Xmx1g -XX:+UseG1GC",
        "fail-on": "critical, regression",
        "max-pause": "200ms",
        "work": "1000",
        "baseline-work": "1000",
    }
    job = run_action(tmp_path, forge, inputs)
    assert (job.status, job.outputs.pop("result")) == (status, result), job.log
    assert all(Path(path).stat().st_size for path in job.outputs.values())
    assert "Allocation per unit of work" in job.summary
    assert [body.partition("\n")[2] for body in forge.bodies] == ([] if is_read_only else [job.summary])
    assert ("::warning" in job.log) == is_read_only
    assert not (tmp_path / "run").exists()


def test_a_missing_log_fails_the_job_and_says_so(tmp_path: Path, start_forge: Callable[[str], Forge]) -> None:
    forge = start_forge("github")
    job = run_action(tmp_path, forge, {"logs": "absent.log"})
    assert (job.status, job.outputs["result"], job.outputs["html-report"]) == (2, "error", "")
    assert "absent.log" in job.log
    assert "no report" in forge.bodies[0]


@pytest.mark.parametrize(("is_required", "status"), [("false", 0), ("true", 2)])
def test_the_first_pull_request_has_no_baseline(tmp_path, start_forge, is_required, status):
    Service().write(tmp_path / "logs/a.log")
    SICK.write(tmp_path / "logs/b.log")
    inputs = {
        "logs": "logs",
        "baseline": "gc-history",
        "fail-on": "critical regression",
        "gate": "cart",
        "service": "cart=a.*",
    }
    job = run_action(tmp_path, start_forge("github"), inputs | {"require-baseline": is_required})
    assert job.status == status, job.log
    assert ("There is no baseline yet" in job.summary.splitlines()[0]) == (status == 0)


def test_the_workflow_keeps_the_last_ten_reports(tmp_path):
    workflow = yaml.safe_load((ROOT / "examples/ci/github-workflow.yml").read_text(encoding="utf-8"))
    (script,) = (step["run"] for step in workflow["jobs"]["load-test"]["steps"] if "env" in step)
    (tmp_path / "report").touch()
    for number in range(1, 13):
        assert bash(script, tmp_path, {"REPORT": "report", "GITHUB_RUN_NUMBER": str(number)}).returncode == 0
    assert sorted(int(path.stem) for path in (tmp_path / "gc-history").iterdir()) == list(range(3, 13))


def test_no_expression_is_pasted_into_a_script() -> None:
    assert [step["id"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


def test_the_gitlab_job_fails_and_leaves_its_note(
    tmp_path: Path, start_forge: Callable[[str], Forge]
) -> None:
    forge = start_forge("gitlab")
    job = yaml.safe_load((ROOT / "examples/ci/gitlab-ci.yml").read_text(encoding="utf-8"))["gc"]
    baseline = analyze(Service().write(tmp_path / "main.log"), work=1000)
    (tmp_path / "gc-baseline.json").write_text(render(baseline, "json"), encoding="utf-8")
    (tmp_path / "requests.txt").write_text("1000\n")
    Service(eden=400).write(tmp_path / "logs" / "gc.log")
    variables = forge.environment | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    statuses = [
        bash("\n".join(job[part]), tmp_path, variables).returncode for part in ("script", "after_script")
    ]
    assert statuses == [1, 0]
    assert "allocation per unit of work +33%" in forge.bodies[0]
    artifacts = [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]
    assert all((tmp_path / name).is_file() for name in artifacts)
