"""Application output that is as varied as the real thing, to put among a JVM's lines.

Its words are the comments and names of Python's standard library: tens of thousands of sentences that people wrote.
"""

import base64
import json
import random
import re
import sysconfig
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path


class Chatter:
    def __init__(self, seed: int) -> None:
        sources = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
        text = "".join(path.read_text(errors="replace") for path in sources)
        self._sentences = re.findall(r"(?m)^ *# (\w[ -~]{15,})$", text)
        self._classes = sorted(set(re.findall(r"\b[A-Z][a-z]+[A-Z]\w+", text)))
        self._names = sorted(set(re.findall(r"\b[a-z]{3,12}\b", text)))
        self._draw = random.Random(seed)

    def lines(self, kind: str) -> Iterator[str]:
        while True:
            yield from (f"{line}\n" for line in KINDS[kind](self))

    def _class(self) -> str:
        return ".".join(["com", *self._draw.choices(self._names, k=2), self._draw.choice(self._classes)])

    def _time(self) -> str:
        at = self._draw.randrange(3_600_000)
        return f"2027-01-02T10:{at // 60_000:02}:{at // 1000 % 60:02}.{at % 1000:03}Z"

    def _value(self) -> str:
        draw = self._draw
        match draw.randrange(6):
            case 0:
                return str(uuid.UUID(int=draw.getrandbits(128)))
            case 1:
                return base64.urlsafe_b64encode(draw.randbytes(15)).decode()
            case 2:
                return "{}.{}@{}.example".format(*draw.choices(self._names, k=3))
            case 3:
                return " ".join(draw.choices(self._names, k=2)).title()
            case 4:
                return "/".join(["", *draw.choices(self._names, k=2), str(draw.getrandbits(20))])
        return f"{draw.expovariate(0.01):.{draw.randrange(3)}f}{draw.choice(['', 'ms', ' ms', 'K', ' s'])}"

    def _fields(self) -> dict[str, str]:
        return {self._draw.choice(self._names): self._value() for _ in range(self._draw.randrange(4))}

    def _level(self) -> str:
        return self._draw.choice(["INFO", "INFO", "DEBUG", "WARN", "ERROR"])

    def free_text(self) -> list[str]:
        draw = self._draw
        time, thread = self._time(), f"{draw.choice(self._names)}-{draw.randrange(200)}"
        lead = draw.choice(
            [
                f"{time} {self._level():5} [{thread}] {self._class()} - ",
                f"[{time}][{self._level():5}][{self._class()}] ",
                f"{time[11:-1]} [{thread}] {self._level()} ",
                "",
            ]
        )
        fields = "".join(f" {name}={value}" for name, value in self._fields().items())
        return [f"{lead}{draw.choice(self._sentences)}{fields}"]

    def json(self) -> list[str]:
        record = {"@timestamp": self._time(), "level": self._level(), "logger": self._class()}
        return [json.dumps(record | {"message": self._draw.choice(self._sentences)} | self._fields())]

    def stack_trace(self) -> list[str]:
        draw = self._draw
        places = (self._class() for _ in range(draw.randrange(3, 40)))
        frames = [
            f"\tat {place}.{draw.choice(self._names)}({place.rpartition('.')[2]}.java:{draw.randrange(2000)})"
            for place in places
        ]
        return [f"{self._class()}Exception: {draw.choice(self._sentences)}: {self._value()}", *frames]


KINDS: dict[str, Callable[[Chatter], list[str]]] = {
    "stack traces": Chatter.stack_trace,
    "JSON": Chatter.json,
    "free text": Chatter.free_text,
}
