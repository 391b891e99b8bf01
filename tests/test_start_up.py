"""A plain log does not wait for what it does not use."""

import subprocess
import sys

from tests.support import ROOT, recording

UNUSED = [
    *("numpy.ma", "re2", "xopen", "yaml", "jinja2.ext", "concurrent.futures", "httpx", "rich", "psutil"),
    *("advisor.compare.by_service", "advisor.report.charts", "advisor.tune", "advisor.manual"),
    *("advisor.deployments.reading", "advisor.readers.flight.runs", "advisor.readers.partial.sheet"),
]
CODE = """
import atexit, sys, advisor.cli
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
advisor.cli.run()
"""


def test_what_a_plain_log_imports():
    command = [sys.executable, "-c", CODE, recording("g1/humongous-jdk21")]
    # The first run fills the caches.
    _, done = (
        subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True) for _ in range(2)
    )
    imported = done.stderr.split()
    assert "advisor.engine" in imported
    assert [name for name in UNUSED if name in imported] == []
