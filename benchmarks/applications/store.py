"""The recorded runs: a manifest, and a compressed GC log for each."""

import hashlib
import lzma
from pathlib import Path

import msgspec

from benchmarks.applications.catalog import Application, Flags
from benchmarks.applications.measure import Measurements, measure

_MANIFEST = "manifest.json"


class Run(msgspec.Struct, frozen=True):
    log: str
    application: str
    set_aside: bool
    arguments: dict[str, int]
    flags: Flags
    repeat: int
    measured: Measurements


def runs_in(folder: Path) -> list[Run]:
    return msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=list[Run])


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = folder / _MANIFEST
        runs = runs_in(folder) if self._manifest.exists() else []
        self._runs = {run.log: run for run in runs}

    def find(self, application: Application, flags: Flags, repeat: int = 0) -> Measurements | None:
        run = self._runs.get(_log_name(application, flags, repeat))
        return run.measured if run else None

    def log(self, application: Application, flags: Flags, repeat: int = 0) -> Path:
        return self.folder / _log_name(application, flags, repeat)

    def obtain(self, application: Application, flags: Flags, repeat: int = 0) -> Measurements:
        """Runs the application, unless that run is recorded."""
        if known := self.find(application, flags, repeat):
            return known
        measured, log = measure(application, flags)
        name = _log_name(application, flags, repeat)
        (self.folder / application.name).mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(lzma.compress(log.encode()))
        self._runs[name] = Run(
            name, application.name, application.set_aside, application.arguments, flags, repeat, measured
        )
        # Written aside and renamed, so that an interruption loses one run at most.
        draft = self._manifest.with_suffix(".draft")
        draft.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, self._runs.values())) + b"\n]\n")
        draft.replace(self._manifest)
        return measured


def _log_name(application: Application, flags: Flags, repeat: int) -> str:
    """Other work is another run, and the same flags in another order are not."""
    key = msgspec.json.encode([application.arguments, sorted(flags)], order="sorted")
    return f"{application.name}/{hashlib.sha256(key).hexdigest()[:10]}-{repeat}.log.xz"
