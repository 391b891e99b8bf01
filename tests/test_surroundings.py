"""The command under signals, damaged caches and other platforms."""

import os
import signal
import subprocess
import sys
import types

import click
import pytest

from advisor.cli import main
from tests.support import ROOT, gcadvise_process, recording

SICK = recording("g1/humongous-jdk21")

# The command, with a pool whose workers say that they have begun and never finish.
STUCK = """
import os, time, advisor.cli, advisor.readers.gclog
os.sched_getaffinity = lambda pid: {0, 1}
def scan(*arguments):
    os.write(1, b"reading\\n")
    time.sleep(600)
advisor.readers.gclog.scan_file = scan
advisor.cli.run()
"""


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_leaves_nothing_behind(tmp_path, stop):
    with subprocess.Popen(
        [sys.executable, "-c", STUCK, "-", *[SICK] * 16],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"reading\n"
        assert list(tmp_path.iterdir())
        process.send_signal(stop)
        _, errors = process.communicate(
            timeout=60
        )  # the workers hold the pipes open for as long as they live
    assert (process.returncode, errors) == (-stop, b"")
    assert stop == signal.SIGKILL or list(tmp_path.iterdir()) == []


def test_damaged_caches_change_nothing(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    expected = gcadvise_process(SICK, env=environment).stdout
    caches = list(tmp_path.rglob("*.cache"))
    assert len({path.parent for path in caches}) == 2
    for damage in (lambda data: data.replace(b"heap", b"hoop"), lambda data: data[:20]):
        for path in caches:
            path.write_bytes(damage(path.read_bytes()))
        assert gcadvise_process(SICK, env=environment).stdout == expected


def test_pyyaml_without_libyaml(tmp_path):
    (tmp_path / "gc.yaml").write_text("budgets:\n  max_pause: 1ms\n")
    code = "import sys, advisor.cli; sys.modules['yaml._yaml'] = None; advisor.cli.run()"
    done = subprocess.run(
        [sys.executable, "-c", code, SICK, "--config", tmp_path / "gc.yaml"],
        cwd=ROOT,
        env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (1, b"")


def test_wildcards_are_expanded_on_windows(monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["gcadvise", f"{str(SICK)[:-2]}*"])
    with pytest.raises(SystemExit) as end:
        main()
    assert (end.value.code, capsys.readouterr().out[:10]) == (0, "# Critical")


def test_a_plain_log_loads_no_decompressor_and_no_pool():
    code = f"import sys, advisor; advisor.analyze({str(SICK)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"xopen", "multiprocessing", "concurrent.futures"} & set(loaded.split()) == set()
