"""What the tests of the reader, the rules and the command share."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from xopen import xopen

import advisor
from advisor.cli import main

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "corpus"
RECORDINGS = json.loads((CORPUS / "manifest.json").read_text())


def recording(name):
    """The path of a corpus log, whether or not it is kept compressed."""
    return next(path for path in (CORPUS / f"{name}.log", CORPUS / f"{name}.log.gz") if path.exists())


def text_of(path):
    with xopen(path, "rb", threads=0) as file:
        return file.read().decode()


def analyze_text(folder, content, **options):
    path = folder / "gc.log"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return advisor.analyze(path, **options)


def gcadvise(*arguments, cwd=ROOT):
    """The command in this process, which spares its start-up."""
    with contextlib.chdir(cwd), CliRunner().isolation() as (stdout, stderr, _):
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, arguments)))
        texts = (stream.getvalue().decode() for stream in (stdout, stderr))
        return subprocess.CompletedProcess(arguments, ending.value.code, *texts)


def gcadvise_process(*arguments, **options):
    options = {"capture_output": True, "cwd": ROOT, "text": True, "timeout": 120} | options
    return subprocess.run([sys.executable, "-m", "advisor", *map(str, arguments)], check=False, **options)
