"""The settings in effect: what the user says of the JVM, joined with what its log shows."""

from dataclasses import replace
from typing import NamedTuple

from advisor.derive.memory import memory_use
from advisor.flags import FlagValue, Options, Settings, read_options, resolve
from advisor.model.collectors import TRAITS
from advisor.model.deployment import Deployment
from advisor.model.jdk import NEWEST_JDK, JdkRange
from advisor.model.run import HeaderKey, Run
from advisor.model.table import code
from advisor.model.units import read_quantity

_SIZES: dict[HeaderKey, str] = {
    "heap_reserved": "MaxHeapSize",
    "heap_max": "MaxHeapSize",
    "heap_initial": "InitialHeapSize",
    "region_size": "G1HeapRegionSize",
    "parallel_workers": "ParallelGCThreads",
    "concurrent_workers": "ConcGCThreads",
}
_SWITCHES: dict[HeaderKey, str] = {"compressed_oops": "UseCompressedOops", "pre_touch": "AlwaysPreTouch"}


class Given(NamedTuple):
    """What the user adds to the log."""

    options: Options | None = None
    jdk: int | None = None
    cpus: int | None = None
    memory: int | None = None
    deployment: Deployment | None = None


class Machine(NamedTuple):
    cpus: int | None
    memory: int | None
    logged_memory: int | None


class Setup(NamedTuple):
    settings: Settings
    machine: Machine
    notes: list[str]


def setup_of(run: Run, given: Given) -> Setup:
    notes = []
    jdk = run.jdk
    if given.jdk and (jdk.low <= min(given.jdk, max(NEWEST_JDK, jdk.high)) <= jdk.high):
        jdk = JdkRange(given.jdk, given.jdk)
    elif given.jdk:
        source = "--jdk or the image" if given.deployment else "--jdk"
        notes.append(f"{source} says {given.jdk}, but the log was written by JDK {jdk}. The log is believed.")
    if jdk.low > NEWEST_JDK:
        notes.append(
            f"JDK {jdk.low} is newer than gcadvise knows, so it is read and advised as JDK {NEWEST_JDK}."
        )
    logged_memory = _number(run.header.get("memory"))
    machine = Machine(
        given.cpus or _number(run.header.get("cpus")), given.memory or logged_memory, logged_memory
    )
    logged = read_options(_flags_line(run)) if "flags" in run.header else None
    settings = resolve(
        given.options,
        logged,
        _observed(run),
        jdk,
        run.collector,
        started=run.is_recorded,
        cpus=machine.cpus,
        memory=machine.memory,
    )
    use = memory_use(run, is_pretouched=bool(settings.value("AlwaysPreTouch")))
    return Setup(replace(settings, use=use, deployment=given.deployment), machine, notes)


def _flags_line(run: Run) -> str:
    return (
        f"CommandLine flags: {run.header['flags']}" if "flags" in run.header_orders else run.header["flags"]
    )


def _number(text: str | None) -> int | None:
    try:
        return (
            (int(text, 16) if text.startswith("0x") else int(read_quantity(text)[0])) or None
            if text
            else None
        )
    except ValueError:
        return None


def _observed(run: Run) -> dict[str, FlagValue]:
    observed: dict[str, FlagValue] = {}
    stated = run.settings
    for name in ("heap_max", "region_size"):
        for size in stated.size[stated.name == code(name)][-1:]:
            if size > 0:
                observed[_SIZES[name]] = int(size)
    observed |= {flag: size for name, flag in _SIZES.items() if (size := _number(run.header.get(name)))}
    observed |= {
        flag: run.header[name] == "Enabled" for name, flag in _SWITCHES.items() if name in run.header
    }
    for goal in run.predictions.goal[run.predictions.goal > 0][-1:]:
        observed["MaxGCPauseMillis"] = round(float(goal) * 1000)
    if not TRAITS[run.collector].has_young_regions:
        observed.pop("G1HeapRegionSize", None)
    if run.jdk.low >= 21 and run.jdk.high <= 23 and len(run.cycles):
        observed["ZGenerational"] = bool(run.cycles.name[0] != code("Garbage"))
    return observed
