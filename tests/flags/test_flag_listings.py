"""A JVM's listing of its flags gives back what the user set, and little that the JVM added."""

import re

import pytest

from advisor.flags import make_plan, read_options, resolve
from advisor.flags.option import values_of
from advisor.model.jdk import JdkRange
from benchmarks.flag_tables import VERSIONS, start
from corpus import jdks
from tests.flags.flag_cases import GIB

MACHINE = ["-XX:ActiveProcessorCount=4", "-XX:MaxRAM=8g"]
G1, PARALLEL, SERIAL, CMS = (f"-XX:+Use{name}GC" for name in ("G1", "Parallel", "Serial", "ConcMarkSweep"))
UNLOCK = "-XX:+UnlockExperimentalVMOptions"
# Nothing in a listing tells these from the user's.
MAY_BE_TYPED = {
    "ActiveProcessorCount",
    "MaxRAM",
    "InitialHeapSize",
    "UseCompressedOops",
    "UseNUMA",
    "UseNUMAInterleaving",
}
TYPED = [
    *(
        (f"{G1} -Xmx1g {more}", VERSIONS)
        for more in ("", "-Xmn300m", "-XX:MaxNewSize=341m", f"{UNLOCK} -Xms1g")
    ),
    (f"{G1} -Xmx1g -XX:G1ConcRefinementThreads=5 -XX:ConcGCThreads=2", VERSIONS),
    (f"{G1} -Xmx1g -XX:MaxMetaspaceSize=256m", VERSIONS),
    (f"{G1} -Xmx1g -XX:MaxMetaspaceSize=256m -XX:CompressedClassSpaceSize=64m", VERSIONS),
    (f"{G1} -Xmx1g -XX:MarkStackSizeMax=64m -XX:MinHeapDeltaBytes=16m", VERSIONS),
    (f"{G1} -Xmx1g {UNLOCK} -XX:G1RemSetHowlNumBuckets=2", (21, 25)),
    (f"{G1} -Xmx1g -XX:InitialHeapSize=512m -XX:MinHeapSize=256m", (17, 21, 25)),
    *(
        (f"{each} -Xmx1g {more}", VERSIONS)
        for each in (PARALLEL, SERIAL)
        for more in ("", "-Xms1g", "-XX:NewRatio=3")
    ),
    (f"{PARALLEL} -Xms768m -Xmx768m -Xmn256m", VERSIONS),
    (f"{PARALLEL} -Xmx1000m -Xmn600m", VERSIONS),
    (f"{PARALLEL} -Xmx1g -XX:MaxNewSize=300000k", VERSIONS),
    (f"{PARALLEL} -Xmx1g -XX:OldPLABSize=16", (8,)),
    (f"{SERIAL} -Xmx1g -XX:NewSize=2m -XX:OldSize=512m", (11, 17, 21)),
    *((f"{CMS} -Xmx3g {more}", (8, 11)) for more in ("", "-Xms3g", "-Xms3g -Xmn1g", "-XX:MaxNewSize=1g")),
    (f"{CMS} -Xmx1g -XX:SurvivorRatio=4 -XX:MaxTenuringThreshold=6", (8, 11)),
    *((f"-XX:+Use{name}GC -Xmx1g", (17, 21, 25)) for name in ("Z", "Shenandoah")),
]


def listings(jdk: int, flags: list[str]) -> list[str]:
    """As PrintCommandLineFlags prints them, and as `jcmd VM.flags` does: all that are not at their default."""
    text = start(jdk, [*flags, "-XX:+PrintCommandLineFlags", "-XX:+PrintFlagsFinal"]).text
    rows = re.findall(r"(?m)^ *\w+ (\w+) +(:?)= (\S*) +(.*)", text)
    changed = [
        (name, value) for name, mark, value, labels in rows if mark or (jdk > 8 and "{default" not in labels)
    ]
    signs = {"true": "+", "false": "-"}
    running = [
        f"-XX:{signs[value]}{name}" if value in signs else f"-XX:{name}={value}" for name, value in changed
    ]
    return [re.findall(r"(?m)^-XX:.*", text)[0], " ".join(running)]


def recommended(text: str, jdk: int, **machine: int) -> list[str]:
    settings = resolve(read_options(text), None, {}, JdkRange(jdk, jdk), None, started=False, **machine)
    return list(make_plan(settings, []).recommended)


@pytest.mark.jvm
@pytest.mark.parametrize(("typed", "jdk"), [(typed, jdk) for typed, on in TYPED for jdk in on])
def test_a_real_listing_gives_back_the_users_flags(typed: str, jdk: int) -> None:
    if not jdks.java(jdk):
        pytest.skip(f"needs {jdks.home_variable(jdk)}")
    wanted = values_of(read_options(typed).items)
    for text in listings(jdk, [*typed.split(), *MACHINE]):
        found = values_of(read_options(" ".join(recommended(text, jdk))).items)
        assert {name: found.get(name) for name in wanted} == pytest.approx(wanted, rel=0.01), text
        assert found.keys() - wanted.keys() <= MAY_BE_TYPED, text


@pytest.mark.parametrize(("machine", "kept"), [({"cpus": 8}, False), ({"cpus": 32}, True), ({}, True)])
def test_threads_are_left_out_only_if_the_cpus_give_them_again(machine: dict[str, int], kept: bool) -> None:
    text = (
        "-XX:ConcGCThreads=2 -XX:G1ConcRefinementThreads=8 -XX:GCDrainStackTargetSize=64 "
        f"-XX:InitialHeapSize={GIB} -XX:MaxHeapSize={GIB} -XX:MinHeapSize={GIB} -XX:+UseCompressedOops {G1}"
    )
    threads = ["-XX:ConcGCThreads=2", "-XX:G1ConcRefinementThreads=8"]
    assert recommended(text, 17, **machine) == [*threads * kept, "-Xms1g", "-Xmx1g", G1]


@pytest.mark.parametrize(("heap", "flags"), [(6318702592, []), (4096000000, ["-Xmx4000000k"])])
def test_a_heap_of_odd_size_stays_unless_it_is_the_jvms_share(heap: int, flags: list[str]) -> None:
    text = f"-XX:InitialHeapSize=394918912 -XX:MaxHeapSize={heap} -XX:+UseCompressedOops {PARALLEL}"
    assert recommended(text, 8) == [*flags, PARALLEL]
