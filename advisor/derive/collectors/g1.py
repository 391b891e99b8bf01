"""G1 weighs its old regions against the whole heap, and ends a cycle with a cleanup pause."""

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import first_known, median
from advisor.model.events import Collections, Kind, Mark
from advisor.model.table import Array


class G1(Generational):
    marking_ends = (Kind.REMARK,)

    @property
    def cycle_ids(self) -> Array:
        """The young collection that starts a cycle has the number before it."""
        ids: Array = self.pauses.gc_id + self.pauses.marked(Mark.STARTS_MARKING)
        return ids

    @property
    def concurrent_time(self) -> float:
        """Its steps lie inside each other."""
        cycles = self.cycles
        return float(np.nansum(cycles.end - self.series.time[cycles.first_pause]))

    def _cycle_endings(self, next_starts: Array) -> Collections:
        return self._steps_and_pauses(
            self.run.concurrent.named("Undo Cycle"), self.series.is_kind(Kind.CLEANUP)
        )

    def threshold_sizes(self, rows: Array) -> tuple[Array, Array]:
        return self.series.tenured_after[rows], self.pauses.capacity[rows]

    def young_size(self, rows: Array, eden: float) -> float:
        return first_known(median(self.pauses.young_before[rows]), eden)
