"""G1 logs with known figures, and the command as a user runs it."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest

from advisor.cli import main

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Service:
    """One young collection every `interval` seconds. Sizes are MiB."""

    collections: int = 200
    interval: float = 1.0
    eden: int = 300
    live: int = 100
    growth: float = 0.0  # added to the floor by each collection
    pause_ms: float = 20.0
    cpu_ms: float | None = 40.0
    start_up_ms: float | None = None  # the pauses of the first twentieth
    full_at: Collection[int] = ()
    collector: str = "G1"
    jdk: int = 17
    seed: int = 1
    heap: int | None = None  # as the header states it
    started: datetime | None = None
    exits: bool = False

    def write(self, path: Path) -> Path:
        draw = random.Random(self.seed)
        lines = [
            f"[0.005s][info][gc] Using {self.collector}",
            f"[0.006s][info][gc,init] Version: {self.jdk}.0.2+8 (release)",
        ]
        lines += [f"[0.006s][info][gc,init] Heap Max Capacity: {self.heap}M"] * bool(self.heap)
        after, time = 0, 0.0
        for number in range(self.collections):
            before, after = after + self.eden, round(self.live + self.growth * number)
            is_starting = self.start_up_ms and number < self.collections / 20
            ms = (self.start_up_ms if is_starting and self.start_up_ms else self.pause_ms) * draw.uniform(
                0.9, 1.1
            )
            time += self.interval * draw.uniform(0.97, 1.03)
            cause = "(G1 Evacuation Pause)" if self.collector == "G1" else "(Allocation Failure)"
            kind = (
                "Full" if number in self.full_at else "Young (Normal)" if self.collector == "G1" else "Young"
            )
            stamp = f"[{time:.3f}s][info]"
            lines.append(
                f"{stamp}[gc] GC({number}) Pause {kind} {cause} {before}M->{after}M({self.heap or 1024}M) {ms:.3f}ms"
            )
            if self.cpu_ms is not None:
                times = f"User={self.cpu_ms / 1000:.2f}s Sys=0.00s Real={ms / 1000:.2f}s"
                lines.append(f"{stamp}[gc,cpu] GC({number}) {times}")
        lines += [f"[{time:.3f}s][info][gc,heap,exit] Heap"] * self.exits
        if self.started:
            moments = (self.started + timedelta(seconds=float(line[1 : line.index("s")])) for line in lines)
            lines = [
                f"[{at.isoformat(timespec='milliseconds')}+0000]{line}"
                for at, line in zip(moments, lines, strict=True)
            ]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n")
        return path


SICK = Service(live=950, eden=60, interval=0.5, pause_ms=300, cpu_ms=600, full_at=range(100, 200))


class Ended(NamedTuple):
    status: object
    out: str
    err: str


def gcadvise(capsys: pytest.CaptureFixture[str], *arguments: object) -> Ended:
    with pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return Ended(ended.value.code, *capsys.readouterr())
