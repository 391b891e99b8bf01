"""The manual's commands run, and its links land."""

import re

import pytest

from advisor.cli.advise import advise
from docs.examples import commands_in, link_inputs, with_current_output
from tests.support import CORPUS, ROOT, gcadvise

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    return commands_in("".join(blocks(page, "console")))


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run_on_the_files_shown(page, tmp_path):
    link_inputs(tmp_path)
    for block in blocks(page, "yaml"):
        if name := re.match(r"# (\S+\.yaml)\n", block):
            (tmp_path / name[1]).parent.mkdir(exist_ok=True)
            (tmp_path / name[1]).write_text(block)
    for command in commands(page):
        done = gcadvise(*command, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, ""), command


def test_output_that_is_shown_comes_from_the_command():
    shown = "```console\n$ gcadvise --flags -Xmx4GB --jdk 21\n```\n\n```text\nstale\n```\n\nMore.\n"
    page = with_current_output(shown)
    assert "stale" not in page
    assert "refuses to start" in page
    assert page.endswith("\n```\n\nMore.\n")


def test_every_option_is_in_the_reference():
    page = (ROOT / "docs" / "reference" / "command-line.md").read_text()
    options = [name for parameter in advise.params for name in parameter.opts if name.startswith("--")]
    assert [name for name in options if not re.search(f"`{name}[ `]", page)] == []


def test_the_api_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks(ROOT / "docs" / "reference" / "python-api.md", "python")[0], {})
    assert "G1HeapRegionSize" in capsys.readouterr().out


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_land():
    broken = []
    for page in [*PAGES, ROOT / "CHANGELOG.md", CORPUS / "README.md"]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / (path or page.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    pages = [page.relative_to(index.parent).as_posix() for page in index.parent.glob("*/*.md")]
    assert [page for page in pages if f"({page})" not in index.read_text()] == []
