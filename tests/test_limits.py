"""Past a limit the answer is a refusal, and it comes within a cap on memory and CPU time."""

import gzip
import io
import resource
import zipfile

import pytest

import advisor
from advisor.model import limits
from tests.optional import large
from tests.support import gcadvise_process, recording, text_of

HEALTHY = recording("g1/healthy-jdk17")


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return gcadvise_process(*arguments, preexec_fn=cap)


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else text_of(HEALTHY).encode()


def aliases():
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    return ("a0: &a0 [x]\n" + "".join(levels)).encode()


LOGS = {
    "no GC records": lambda: gzip.compress(b"x" * (1 << 20)) * 1100,
    "nested more than": lambda: nested(limits.ARCHIVE_NESTING + 1),
    "members": lambda: zipped({str(name): "" for name in range(limits.FILES + 1)}),
    "JVM starts": lambda: b"[0.003s][info][gc] Using G1\n" * (limits.RUNS + 2),
}
CONFIGS = {
    "aliases included": aliases,
    "larger than": lambda: b"# a comment\n" * limits.YAML_BYTES,
    "nested more than": lambda: b"[" * 30 + b"]" * 30,
}


@pytest.mark.parametrize("message", [pytest.param("no GC records", marks=large), *list(LOGS)[1:]])
def test_a_log_past_a_limit(tmp_path, message):
    (tmp_path / "input").write_bytes(LOGS[message]())
    done = capped(tmp_path / "input")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("message", CONFIGS)
def test_a_configuration_past_a_limit(tmp_path, message):
    (tmp_path / "gc.yaml").write_bytes(CONFIGS[message]())
    done = capped(HEALTHY, "--config", tmp_path / "gc.yaml")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"gc.log": data})], ids=["gzip", "zip"])
def test_too_much_unpacked(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1 << 20)
    (tmp_path / "input").write_bytes(pack(b"a line\n" * (1 << 20)))
    with pytest.raises(advisor.InputError, match="more than 1 MiB unpacked"):
        advisor.analyze(tmp_path / "input")


def test_long_repetitive_lines_do_not_stall_the_grammar(tmp_path):
    leads = ("", "[1.000s][info][gc] GC(1) Pause Young ", "1.000: [GC ", "[Other: ", "<exclusive-end ", "A")
    fillers = ["1", "[", "[GC ", "1.000: ", "(a) ", " ", "GC(1) ", "[gc]", "1K->", ", 1.0 secs]"]
    fillers.append("2027-01-02T10:00:00.000+0000: ")
    room = limits.GC_LINE_BYTES - 100
    lines = "".join(f"{lead}{filler * (room // len(filler))}GC!\n" for filler in fillers for lead in leads)
    (tmp_path / "gc.log").write_text(text_of(HEALTHY) + lines)
    assert capped(tmp_path / "gc.log").returncode == 0


@large
def test_an_empty_line_after_another_does_not_fill_memory(tmp_path):
    (tmp_path / "gc.log.gz").write_bytes(
        gzip.compress(text_of(HEALTHY).encode()) + gzip.compress(b"\n" * (1 << 20)) * 60
    )
    assert capped(tmp_path / "gc.log.gz").returncode == 0
