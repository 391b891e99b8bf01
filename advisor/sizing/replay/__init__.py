"""A small model of each collector's sizing and triggers, which runs a workload."""

from advisor.sizing.layout import Layout
from advisor.sizing.replay.base import Replay
from advisor.sizing.replay.concurrent import GenerationalZgc, Shenandoah, Zgc
from advisor.sizing.replay.divided import Cms, Parallel, Serial
from advisor.sizing.replay.g1 import G1
from advisor.sizing.tally import Tally
from advisor.sizing.workload import Workload

REPLAYS: dict[str, type[Replay]] = {
    "serial": Serial,
    "parallel": Parallel,
    "cms": Cms,
    "g1": G1,
    "zgc": Zgc,
    "shenandoah": Shenandoah,
}


def replay(workload: Workload, layout: Layout, logged: Layout) -> Tally:
    """`logged` are the settings that the workload was measured under."""
    is_generational_zgc = layout.collector == "zgc" and layout.is_generational
    kind = GenerationalZgc if is_generational_zgc else REPLAYS[layout.collector]
    return kind(workload, layout, logged).run()
