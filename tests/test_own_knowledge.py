"""The user's configuration and rules."""

import pytest

import advisor
from tests.support import gcadvise, recording

HEALTHY = recording("g1/healthy-jdk17")
EXPLICIT = recording("cms/explicit-gc-jdk8")

RULE = """\
title: Young pauses are above our limit
severity: warning
params:
  limit: {default: 1us, why: Our own measurements.}
when:
  - young.p95 > limit
finding: Young pauses take {young.p95}.
why: Checkout must stay quick.
evidence:
  young.overhead: a young pause
concludes: slow_young
fix:
  set: {MaxGCPauseMillis: 25}
  reason: Aim lower.
examples:
  - name: slow
    given: {young.p95: 2ms}
    expect: {outcome: fired, flags: ["-XX:MaxGCPauseMillis=25"]}
"""


def write(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def fired(report):
    return [finding.rule for finding in report.runs[0].findings]


def test_a_rule_fires_sets_a_flag_and_feeds_another(tmp_path):
    write(tmp_path, "slow-young.yaml", RULE)
    write(
        tmp_path, "after.yaml", "{title: T, severity: info, when: [concluded.slow_young], finding: F, why: W}"
    )
    report = advisor.analyze(HEALTHY, flags="-Xmx256m", rules=tmp_path)
    assert fired(report) == ["slow-young", "after"]
    assert "-XX:MaxGCPauseMillis=25" in report.runs[0].recommended_flags


def test_the_command_runs_a_rules_examples(tmp_path):
    write(tmp_path, "slow-young.yaml", RULE.replace("examples:", "applies: {collector: g1}\nexamples:"))
    done = gcadvise("rules", "--rules", tmp_path, "--test")
    assert (done.returncode, done.stdout) == (0, "1 passed, 0 failed\n")
    write(tmp_path, "slow-young.yaml", RULE.replace("2ms", "0ms"))
    done = gcadvise("rules", "--rules", tmp_path, "--test")
    assert (done.returncode, "expected 'fired', got 'clear'" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("young.p95 > limit", "yuong.p95 > limit", 6, "did you mean young.p95"),
        ("young.p95 > limit", "young.p95 > 5MiB", 6, "a duration and a size"),
        ("young.p95 > limit", "live.fill > 70", 6, "a share and a number"),
        ("young.p95 > limit", "young.p95", 6, "not a condition"),
        ("young.p95 > limit", "__import__('os').getpid() > 1", 6, "holds only facts"),
        ("young.p95 > limit", "young.p95.__class__ > 1", 6, "holds only facts"),
        ("young.p95 > limit", "concluded.slow_young", 5, "wait for each other"),
        ("severity: warning", "severity: warnign", 2, "did you mean warning"),
        ("severity: warning", "severty: warning", 2, "did you mean severity"),
        ("severity: warning", "severity: !!python/object/apply:os.getpid []", 2, "not valid YAML"),
        ("severity: warning", "```", 2, "Markdown fence"),
        ("  - young.p95 > limit", "\t- young.p95 > limit", 6, "not tabs"),
        ("severity: warning", "severity: warning\nseverity: info", 3, "stands twice"),
        ("{young.p95}", "{young.p96}", 7, "did you mean young.p9"),
        ("{MaxGCPauseMillis: 25}", "{MaxGCPauseMilis: 25}", 13, "did you mean MaxGCPauseMillis"),
        ("{MaxGCPauseMillis: 25}", "{MaxGCPauseMillis: 25ms}", 13, "divide by 1ms"),
        ("concludes: slow_young", "explains: [pause-over-gaol]", 11, "did you mean pause-over-goal"),
        ("concludes: slow_young", "explains: [slow-young]", 11, "explain each other"),
    ],
)
def test_a_mistake_in_a_rule_names_its_line(tmp_path, old, new, line, message):
    path = write(tmp_path, "slow-young.yaml", RULE.replace(old, new))
    with pytest.raises(advisor.InputError, match=message) as error:
        advisor.analyze(HEALTHY, rules=tmp_path)
    assert str(error.value).startswith(f"{path}:{line}: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_threshold_and_a_budget_as_windows_saves_them(tmp_path, encoding):
    text = "thresholds:\r\n  gc-overhead-high:\r\n    max_overhead: 0.001%\r\n    min_total: 1ms\r\n"
    text += "budgets:\r\n  max_pause: 9s\r\n"
    report = advisor.analyze(HEALTHY, config=write(tmp_path, "gc.yaml", text, encoding))
    assert "gc-overhead-high" in fired(report)
    assert [gate.status for gate in report.gates] == ["passed"]


def test_an_ignored_rule_is_listed_with_its_reason(tmp_path):
    assert "explicit-gc" in fired(advisor.analyze(EXPLICIT))
    report = advisor.analyze(
        EXPLICIT, config=write(tmp_path, "gc.yaml", "ignore:\n  explicit-gc: The night job asks for it\n")
    )
    assert "explicit-gc" not in fired(report)
    assert "The night job asks for it" in advisor.render(report, "markdown")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("ignore:\n  explicit-gc:\n", 2, "give the reason"),
        ("ignore:\n  explict-gc: why\n", 2, "did you mean explicit-gc"),
        ("thresholds:\n  heap-too-small:\n    min_fil: 80%\n", 3, "did you mean min_fill"),
        ("thresholds:\n  heap-too-small:\n    min_fill: 80\n", 3, "not a share"),
        ("budgets:\n  max_pause: 200\n", 2, "write it like 200ms"),
        ("\nbudget: {}\n", 2, "did you mean budgets"),
    ],
)
def test_a_mistake_in_the_configuration_names_its_line(tmp_path, text, line, message):
    path = write(tmp_path, "gc.yaml", text)
    with pytest.raises(advisor.InputError, match=message) as error:
        advisor.analyze(HEALTHY, config=path)
    assert str(error.value).startswith(f"{path}:{line}: ")


def test_a_config_with_an_empty_section_and_no_break_spaces(tmp_path):
    config = write(
        tmp_path, "gcadvise.yaml", "ignore:\n  # explicit-gc: on purpose\nbudgets:\n\xa0 max_pause:\xa01ms\n"
    )
    assert [gate.status for gate in advisor.analyze(HEALTHY, config=config).gates] == ["failed"]
