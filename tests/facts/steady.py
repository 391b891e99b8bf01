"""Logs of programs with an even load, in any heap. Sizes are MiB."""

from tests.facts.unified import YOUNG, ZGC, g1, g1_log, log, pause, zgc

SERIAL = "-XX:+UseSerialGC -Xms900m -Xmx900m"
FIXED_G1 = "-XX:+UseG1GC -Xms1000m -Xmx1000m -Xmn108m"
LIVE = 300


def steady_serial(heap=900, work=28_800, rate=200):
    """300 MiB are live, and a twentieth of all allocation lives long. A young pause takes 1 ms for each MiB that it
    copies, and a Full GC as much for each that is live.
    """
    survivor, tenured = heap / 30, heap * 2 / 3
    eden, old, at, events = 8 * survivor, LIVE, 0, []
    promoted = eden / 20

    def sizes(name, before, after, capacity):
        return (
            "info][gc,heap",
            f"{name}: {round(before * 1024)}K->{round(after * 1024)}K({round(capacity * 1024)}K)",
        )

    for _ in range(round(work / eden)):
        is_full = old + promoted > tenured
        after, ms = (LIVE, LIVE) if is_full else (old + promoted, promoted)
        details = [sizes("DefNew", eden, 0, eden + survivor), sizes("Tenured", old, after, tenured)]
        title = "Full (Allocation Failure)" if is_full else YOUNG
        at += eden / rate
        events.append(
            pause(at, ms, title, (round(old + eden), round(after)), round(heap - survivor), details)
        )
        old, at = after, at + ms / 1000
    return log("Serial", *events, jdk=25, heap=heap)


def steady_g1(heap=1000):
    """200 young pauses of 10 ms, each of an eden of 100 MiB of which nothing lasts."""
    return g1_log(*(g1(second, 10, old=(50, 50)) for second in range(1, 201)), heap=heap)


def steady_zgc():
    """40 cycles in 1000 MiB with 200 live."""
    cycles = (zgc(4 * number, 0.1, (900, 220), live=200, reclaimed=700) for number in range(1, 41))
    return log(ZGC, *cycles, heap=1000)
