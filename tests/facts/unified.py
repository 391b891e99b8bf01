"""Logs as JDK 9 and later write them. Times are seconds, sizes MiB, and a pair is (before, after)."""

from typing import NamedTuple

NORMAL = "Young (Normal) (G1 Evacuation Pause)"
MIXED = "Young (Mixed) (G1 Evacuation Pause)"
START = "Young (Concurrent Start) (G1 Evacuation Pause)"
HUMONGOUS_START = "Young (Concurrent Start) (G1 Humongous Allocation)"
COMPACTION = "Full (G1 Compaction Pause)"
YOUNG = "Young (Allocation Failure)"
FULL = "Full (Ergonomics)"
ZGC = "The Z Garbage Collector"


class Event(NamedTuple):
    at: float
    lines: list  # of (time, level and tags, message); {gc} stands for the GC id
    ids: int = 1  # how many it takes


def log(collector, *events, jdk=17, heap=None, init=()):
    """The events are put in order. Without `heap` the header is that of plain -Xlog:gc."""
    text = f"[0.005s][info][gc] Using {collector}\n"
    stated = [f"Version: {jdk}.0.2+7 (release)", f"Heap Max Capacity: {heap}M"] if heap else []
    text += "".join(f"[0.006s][info][gc,init] {line}\n" for line in [*stated, *init])
    gc_id = -1
    for event in sorted(events, key=lambda event: event.at):
        gc_id += event.ids
        for time, tags, message in event.lines:
            text += f"[{time:.3f}s][{tags}] {message.replace('{gc}', f'GC({gc_id})')}\n"
    return text


def g1_log(*events, region=1, **options):
    return log("G1", *events, **{"heap": 1000, "init": [f"Heap Region Size: {region}M"]} | options)


def note(at, message, tags="info][gc"):
    return Event(at, [(at, tags, message)], ids=0)


def lost_collections(at, number):
    return Event(at, [], ids=number)


def pause(at, ms, title=NORMAL, used=(300, 100), capacity=1000, details=(), cpu=None):
    """`at` is its start, `details` are (level and tags, message), and `cpu` is (user, sys)."""
    end = at + ms / 1000
    sizes = f" {used[0]}M->{used[1]}M({capacity}M)" if used else ""
    lines = [(end, tags, f"{{gc}} {message}") for tags, message in details]
    lines.append((end, "info][gc", f"{{gc}} Pause {title}{sizes} {ms:.3f}ms"))
    if cpu:
        lines.append(
            (end, "info][gc,cpu", f"{{gc}} User={cpu[0]:.2f}s Sys={cpu[1]:.2f}s Real={ms / 1000:.2f}s")
        )
    return Event(at, lines)


def g1(
    at, ms, title=NORMAL, *, eden=100, kept=(8, 8), old=(200, 200), humongous=(0, 0), region=1, details=()
):
    rows = [
        f"Eden regions: {eden // region}->0({eden // region})",
        f"Survivor regions: {kept[0] // region}->{kept[1] // region}(13)",
        f"Old regions: {old[0] // region}->{old[1] // region}",
        f"Humongous regions: {humongous[0] // region}->{humongous[1] // region}",
    ]
    used = (eden + kept[0] + old[0] + humongous[0], kept[1] + old[1] + humongous[1])
    return pause(at, ms, title, used, details=[*details, *(("info][gc,heap", row) for row in rows)])


def marking_cycles(levels, start=10):
    """A cycle every 10 s that frees nothing. Each level is the old generation at its start and at its end."""
    events = []
    for index, (first, last) in enumerate(levels):
        at = start + 10 * index
        events += [
            g1(at, 10, START, old=(first, first)),
            g1(at + 1, 10, old=(first, last)),
            pause(at + 2, 10, "Remark", (last, last)),
            pause(at + 3, 1, "Cleanup", (last, last)),
            g1(at + 4, 10, MIXED, old=(last, last)),
            g1(at + 5, 10, old=(last, last)),
        ]
    return events


def parallel(
    at, ms, title=YOUNG, *, eden=140, kept=(0, 0), old, survivor=30, tenured=700, details=(), cpu=None
):
    """Eden is full. `kept` is in a survivor space; `survivor` and `tenured` are capacities."""

    def change(used, capacity):
        return f"{used[0] * 1024}K({capacity * 1024}K)->{used[1] * 1024}K({capacity * 1024}K)"

    rows = [
        f"PSYoungGen: {change((eden + kept[0], kept[1]), eden + survivor)}"
        f" Eden: {change((eden, 0), eden)} From: {change(kept, survivor)}",
        f"ParOldGen: {change(old, tenured)}",
    ]
    used = (eden + kept[0] + old[0], kept[1] + old[1])
    details = [*details, *(("info][gc,heap", row) for row in rows)]
    return pause(at, ms, title, used, eden + survivor + tenured, details, cpu)


def metaspace(before, after, committed):
    sizes = f"{before * 1024}K({committed * 1024}K)->{after * 1024}K({committed * 1024}K)"
    return (
        "info][gc,metaspace",
        f"Metaspace: {sizes} NonClass: 701K(832K)->701K(832K) Class: 81K(192K)->81K(192K)",
    )


def phase(name, ms):
    return "debug][gc,phases", f"  {name}: {ms:.1f}ms"


def shared_phase(name, mean, most):
    figures = (
        f"Min: 0.1, Avg: {mean:.1f}, Max: {most:.1f}, Diff: {most - 0.1:.1f}, Sum: {4 * mean:.1f}, Workers: 4"
    )
    return "debug][gc,phases", f"    {name} (ms):   {figures}"


def tenuring(threshold):
    return (
        "debug][gc,age",
        f"Desired survivor size 524288 bytes, new threshold {threshold} (max threshold 15)",
    )


def ages(*sizes):
    return [
        ("trace][gc,age", f"- age {age:3}: {size:10} bytes, {sum(sizes[:age]):10} total")
        for age, size in enumerate(sizes, 1)
    ]


def tlabs(threads, refills, most, slow, waste):
    return "debug][gc,tlab", (
        f"TLAB totals: thrds: {threads}  refills: {refills} max: {most} slow allocs: {slow} max 1"
        f" waste: {waste:4.1f}% gc: 376488B max: 125824B slow: 60048B max: 60048B"
    )


def safepoint(end, name, reach_ms, work_ms):
    reach, work = round(reach_ms * 1e6), round(work_ms * 1e6)
    return note(
        end,
        f'Safepoint "{name}", Time since last: 1515651 ns, Reaching safepoint: {reach} ns,'
        f" At safepoint: {work} ns, Total: {reach + work} ns",
        "info][safepoint",
    )


def _share(size):
    return f"{size}M({size // 10}%)"  # of a heap of 1000 MiB


def zgc(at, seconds, used, *, live, reclaimed, cause="Allocation Rate"):
    """A cycle of JDK 17 under -Xlog:gc*, with pauses of 1, 2 and 3 ms."""
    end, title = at + seconds, f"{{gc}} Garbage Collection ({cause})"
    return Event(
        at,
        [
            (at, "info][gc,start", title),
            (at + 0.001, "info][gc,phases", "{gc} Pause Mark Start 1.000ms"),
            (at + 0.05, "info][gc,phases", "{gc} Pause Mark End 2.000ms"),
            (at + 0.08, "info][gc,phases", "{gc} Pause Relocate Start 3.000ms"),
            (end, "info][gc,heap", f"{{gc}}      Live:    -    {f'{live}M ({live // 10}%)    ' * 3}-    -"),
            (end, "info][gc,heap", f"{{gc}} Reclaimed:    -    -    12M (1%)    {reclaimed}M (9%)    -    -"),
            (end, "info][gc", f"{title} {_share(used[0])}->{_share(used[1])}"),
        ],
    )


def terse_zgc(end, used, cause="Allocation Rate"):
    return Event(
        end, [(end, "info][gc", f"{{gc}} Garbage Collection ({cause}) {_share(used[0])}->{_share(used[1])}")]
    )


def generational_zgc(at, seconds, used, name="Minor"):
    title = f"{{gc}} {name} Collection (Allocation Rate)"
    summary = f"{title} {_share(used[0])}->{_share(used[1])} {seconds:.3f}s"
    return Event(at, [(at, "info][gc", title), (at + seconds, "info][gc", summary)])


def stall(end, ms, kind="Allocation"):
    return note(end, f"{kind} Stall (worker-0) {ms:.3f}ms")


def shenandoah(at, seconds, used, *, marked, paced=()):
    """A cycle with pauses of 1 and 2 ms. `paced` is each thread's wait in milliseconds."""
    end = at + seconds
    pacer = (
        f"Pacer for Mark. Expected Live: {marked}M, Free: 38306K, Non-Taxable: 3830K, Alloc Tax Rate: 0.5x"
    )
    waits = [*((ms, f"worker-{index}") for index, ms in enumerate(paced)), (sum(paced), "<total>")]
    return Event(
        at,
        [
            (at, "info][gc", "{gc} Concurrent reset 0.179ms"),
            (at, "info][gc,ergo", f"{{gc}} {pacer}"),
            (at + 0.001, "info][gc", "{gc} Pause Init Mark (unload classes) 1.000ms"),
            (at + 0.1, "info][gc", "{gc} Pause Final Mark (unload classes) 2.000ms"),
            (end, "info][gc", f"{{gc}} Concurrent cleanup {used[0]}M->{used[1]}M(1000M) 0.020ms"),
            (end, "info][gc,stats", "Allocation pacing accrued:"),
            *(
                (end, "info][gc,stats", f"  {ms:5} of 10000 ms ({ms / 100:5.1f}%): {who}")
                for ms, who in waits
            ),
        ],
    )
