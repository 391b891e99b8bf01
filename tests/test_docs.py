"""The manual's commands run, its generated pages are current, and its links land."""

import re
import shlex

import pytest

from tests.support import CORPUS, ROOT, gcadvise

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "console")).replace("\\\n", "").splitlines()
    return [
        shlex.split(line.partition("gcadvise ")[2])
        for line in lines
        if re.match(r"\$ (uv run )?gcadvise ", line)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_run_on_the_files_shown(page, tmp_path):
    for folder in ("corpus", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    for block in blocks(page, "yaml"):
        if name := re.match(r"# (\S+\.yaml)\n", block):
            (tmp_path / name[1]).parent.mkdir(exist_ok=True)
            (tmp_path / name[1]).write_text(block)
    for command in commands(page):
        done = gcadvise(*command, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, ""), command


def test_the_readme_quotes_a_real_report():
    readme = ROOT / "README.md"
    report = gcadvise(*commands(readme)[0], "--format", "terminal").stdout
    for line in blocks(readme, "text")[0].splitlines():
        assert all(" ".join(part.split()) in " ".join(report.split()) for part in line.split("…"))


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
