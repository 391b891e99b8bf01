"""A file that is read in parts gives the report that it gives when read in one go."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import advisor
from advisor.sources import discover, parts
from tests.reader.test_invariance import ENCODINGS, LEGACY, UNIFIED, WRAPPERS, clean


def of_two_pods(text):
    return "".join(f"[pod/{pod}/app] {line}\n" for line in text.splitlines() for pod in ("a-1", "b-2"))


def with_holes(text):
    return re.sub(r"((?:.*\n){200})", lambda lines: lines[0] + "\0" * 9000, text)


def damaged(text):
    middle = len(text) // 2
    return text[:middle] + b"secs".decode("utf-16-le") + text[middle:]


CUT = {
    **{name: WRAPPERS[name] for name in ("none", "cri in parts", "docker")},
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "restarts": lambda text: text + text.replace("2027-", "2028-"),
    "still being written": lambda text: text[:-30],
    "two pods": of_two_pods,
    "holes": with_holes,
}
WHOLE = {
    "gzip": lambda text: gzip.compress(text.encode(), 0),
    **{name: ENCODINGS[name] for name in ("utf-16", "utf-16 without a mark", "CR")},
}


@pytest.fixture
def log(tmp_path, monkeypatch):
    def write(content):
        (path := tmp_path / "gc.log").write_bytes(content)
        monkeypatch.setattr(parts, "FEWEST_BYTES", 0)
        monkeypatch.setattr(parts, "PART_BYTES", len(content) // 6 + 1)
        with discover([path]) as found:
            return path, len(parts.parts_of(*found.sources))

    return write


@pytest.mark.parametrize("name", [UNIFIED[0], LEGACY[1]])
@pytest.mark.parametrize("change", CUT)
def test_the_report_is_the_same(log, name, change):
    path, count = log(CUT[change](clean(name)).encode())
    read = []
    with ThreadPoolExecutor(1) as executor:
        report = advisor.analyze(path, executor=executor, progress=read.append)
    assert (count, len(read), sum(read)) == (6, 6, path.stat().st_size)
    assert report == advisor.analyze(path)


@pytest.mark.parametrize("change", WHOLE)
def test_what_cannot_be_cut_at_a_line_stays_whole(log, change):
    assert log(WHOLE[change](clean(UNIFIED[0])))[1] == 1


def test_damage_in_one_part_ends_the_log(log):
    path, _ = log(damaged(clean(UNIFIED[0])).encode())
    with ThreadPoolExecutor(1) as executor:
        report = advisor.analyze(path, executor=executor)
    assert "another encoding" in report.problems[0]
    assert report.runs[0].summary.pause_count < 0.8 * len(re.findall(r"Pause .*ms", clean(UNIFIED[0])))
