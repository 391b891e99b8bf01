"""What the tests of the reader, the rules and the command share."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import advisor

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "corpus"
RECORDINGS = json.loads((CORPUS / "manifest.json").read_text())


def recording(name):
    """The path of a corpus log, whether or not it is kept compressed."""
    return next(path for path in (CORPUS / f"{name}.log", CORPUS / f"{name}.log.gz") if path.exists())


def text_of(path):
    data = Path(path).read_bytes()
    return (gzip.decompress(data) if str(path).endswith(".gz") else data).decode()


def analyze_text(folder, content, **options):
    path = folder / "gc.log"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return advisor.analyze(path, **options)


def gcadvise(*arguments, **options):
    options = {"capture_output": True, "cwd": ROOT, "text": True, "timeout": 120} | options
    return subprocess.run([sys.executable, "-m", "advisor", *map(str, arguments)], check=False, **options)
