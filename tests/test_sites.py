"""Findings name the code behind them, from recordings and class histograms."""

import gzip
import json
from pathlib import Path

import pytest

import advisor
from advisor.model.code import java_name
from advisor.report import render

CORPUS = Path(__file__).parents[1] / "corpus"
FLIGHT = CORPUS / "flight"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """The recordings last seconds."""
    path = tmp_path_factory.mktemp("config") / "gcadvise.yaml"
    path.write_text("thresholds:\n  memory-leak: {shortest: 1s}\n")
    return path


def finding(rule, *paths, **options):
    (run,) = advisor.analyze(paths, **options).runs
    return next((each for each in run.findings if each.rule == rule), None)


@pytest.mark.parametrize(
    ("name", "rule", "guilty", "allocated"),
    [
        ("leak-logged-jdk21", "memory-leak", "Shop.remember", "byte[]"),
        ("leak-jdk17", "memory-leak", "Shop.remember", "byte[]"),  # its old objects have no stacks
        ("humongous-logged-jdk8", "g1-humongous-pressure", "Shop.export", "byte[]"),
        ("humongous-jdk25", "g1-humongous-pressure", "Shop.export", "byte[]"),  # it states no sizes
        ("explicit-gc-jdk17", "explicit-gc", "Shop.tidy", None),
        ("spike-jdk21", "allocation-spike", "Shop.reprice", "long[]"),
    ],
)
def test_the_first_site_is_the_guilty_method(impatient, name, rule, guilty, allocated):
    sites = finding(rule, FLIGHT / f"{name}.jfr.gz", config=impatient).sites
    assert (sites[0].frame, sites[0].class_name) == (guilty, allocated)
    at = sites[0].stack.index(f"{guilty}:{sites[0].line}")
    assert sites[0].stack[at + 1].startswith("Shop.misbehave:")
    assert not {"Shop.render", "Shop.load", "Shop.signIn"} & {site.frame for site in sites}


def test_sites_join_the_findings_of_a_log():
    paths = FLIGHT.glob("humongous-logged-jdk8.*")
    found = finding("g1-humongous-pressure", *paths)
    assert found.sites[0].frame == "Shop.export"
    assert any(each.line and each.file.endswith(".log.gz") for each in found.evidence)
    assert "2.1 MiB" in found.summary  # the size, which only the recording states


def test_json_has_the_fixed_names_and_every_form_the_method():
    report = advisor.analyze(FLIGHT / "explicit-gc-jdk17.jfr.gz")
    site = json.loads(render(report, "json"))["runs"][0]["findings"][0]["sites"][0]
    assert site.items() >= {"frame": "Shop.tidy", "line": 67, "class": None, "share": 1.0}.items()
    for form in ("terminal", "markdown", "html", "jira", "comment", "brief"):
        assert "Shop.tidy:67" in render(report, form), form


@pytest.mark.parametrize(
    ("log", "rule", "command"),
    [
        ("g1/humongous-jdk21.log", "g1-humongous-pressure", "ObjectAllocationOutsideTLAB#enabled=true"),
        ("g1/humongous-jdk8.log.gz", "g1-humongous-pressure", "filename=gcadvise.jfr"),
        ("cms/memory-leak-jdk8.log.gz", "memory-leak", "filename=gcadvise.jfr"),
        ("shenandoah/memory-leak-jdk21.log.gz", "memory-leak", "GC.class_histogram > classes-1.txt"),
    ],
)
def test_a_plain_log_says_how_to_get_the_code(log, rule, command):
    report = advisor.analyze(CORPUS / log)
    found = next(each for each in report.runs[0].findings if each.rule == rule)
    assert not found.sites
    assert found.sites_command.endswith(command)
    assert found.sites_command in render(report, "markdown")


def test_no_command_is_given_for_an_event_that_the_jdk_lacks():
    found = finding("explicit-gc", next(CORPUS.glob("g1/explicit-gc-jdk8.log*")))
    assert (found.sites_command, found.sites_advice) == (
        None,
        "From JDK 17 on, Flight Recorder names the caller.",
    )


def test_a_rise_in_allocation_names_the_method_also_against_a_saved_report(tmp_path):
    before, after = FLIGHT / "baseline-jdk21.jfr.gz", FLIGHT / "regressed-jdk21.jfr.gz"
    (tmp_path / "before.json").write_text(render(advisor.analyze(before), "json"))
    for baseline in (before, tmp_path / "before.json"):
        report = advisor.analyze(after, baseline=baseline)
        assert [each.frame for each in report.comparison.grown_methods] == ["Shop.copy"]
        assert "Shop.copy" in render(report, "comment")
    assert not advisor.analyze(before, baseline=after).comparison.grown_methods


def histograms():
    text = (FLIGHT / "histograms-jdk21.txt").read_text()
    pid = text.splitlines(True)[0]
    return [pid + each for each in text.split(pid)[1:]]


def test_histograms_in_files_of_their_own_name_the_class(tmp_path):
    first, _, last = histograms()
    (tmp_path / "after.txt").write_text(last)
    (tmp_path / "before.txt").write_text(first)
    found = finding("class-growth", tmp_path)
    assert (found.severity, found.confidence) == ("warning", "medium")
    assert (found.sites[0].frame, found.sites[0].class_name, found.sites[0].note) == (
        None,
        "byte[]",
        "grew by 53.2 MiB",
    )
    assert not [site for site in found.sites if "Filler" in site.class_name]
    for cited in found.evidence:
        assert Path(cited.file).read_text().splitlines()[cited.line - 1].strip().startswith(cited.text[:-2])


def test_one_histogram_or_two_alike_prove_nothing(tmp_path):
    for times in (1, 2):
        (tmp_path / "classes.txt").write_text(histograms()[0] * times)
        (run,) = advisor.analyze(tmp_path).runs
        assert (run.verdict, run.findings) == ("unknown", [])


def test_histograms_of_two_processes_are_not_compared(tmp_path):
    first, _, last = histograms()
    (tmp_path / "classes.txt").write_text(first + "9" + last)
    assert [run.findings for run in advisor.analyze(tmp_path).runs] == [[], []]


@pytest.mark.parametrize("jdk", [8, 17])
def test_histograms_inside_a_log_name_the_class(jdk):
    log = FLIGHT / f"histograms-jdk{jdk}.log.gz"
    found = finding("class-growth", log)
    assert found.sites[0].class_name == "byte[]"
    lines = gzip.decompress(log.read_bytes()).decode().splitlines()
    for cited in found.evidence:
        titles = [line for line in lines[: cited.line] if "Class Histogram" in line]
        assert "after full gc" in titles[-1]


def test_histograms_beside_a_log_name_what_leaks():
    found = finding(
        "memory-leak", CORPUS / "shenandoah/memory-leak-jdk21.log.gz", FLIGHT / "histograms-jdk21.txt"
    )
    assert (found.sites[0].class_name, found.sites_command) == ("byte[]", None)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("[[I", "int[][]"),
        ("[Ljava/lang/String;", "java.lang.String[]"),
        ("a/B$$Lambda$14/0x0000000800c01000", "a.B$$Lambda"),
        ("a.B$$Lambda/0x00007f3c", "a.B$$Lambda"),
        ("a/B$$Lambda+0x00007f3c/1234", "a.B$$Lambda"),
        ("a/B.<init>", "a.B.<init>"),
        ("a\x1b[31m`|\n", "a??31m???"),
    ],
)
def test_names_are_those_of_source_code(given, name):
    assert java_name(given) == name
