"""Thread-local allocation buffers."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import median, ratio
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.events import Tlabs
from advisor.model.table import is_among
from advisor.model.units import Unit


class TlabFacts(FactGroup):
    """Medians over young collections that found eden full, after start-up."""

    @cached_property
    def _totals(self) -> Tlabs:
        rows = self.run.tlabs
        steady = rows.take(is_among(rows.pause, self.facts.young.steady))
        return rows.take(slice(2, None)) if self.series.traits.is_concurrent else steady

    @fact(Unit.COUNT, "TLAB refills of the busiest thread between collections", needs="tlab")
    def refills(self) -> Proven:
        """The JVM aims at 50."""
        rows = self._totals
        refills = median(rows.most_refills, 3)
        return self.on_rows(refills, rows, -np.abs(rows.most_refills - refills))

    @fact(Unit.SIZE, "Mean TLAB", needs="tlab")
    def size(self) -> float:
        return ratio(self.facts.young.eden, median(self._totals.refills))

    @fact(Unit.SIZE, "TLAB that would give the busiest thread 50 refills", needs="tlab")
    def wanted_size(self) -> float:
        return self.size * self.refills / 50

    @yes_no("TLABs are as large as the collector allows", needs="tlab")
    def is_capped(self) -> bool | None:
        """Half a region for G1; ZGC and Shenandoah have caps of their own."""
        if self.series.traits.is_concurrent:
            return self.facts.settings.value("ResizeTLAB") is not False
        share = self.size / self.facts.g1.region_size if self.series.traits.has_young_regions else 0
        return None if np.isnan(share) else share > self.facts.limits("tlab.is_capped").min_region_share

    @fact(Unit.COUNT, "Allocations outside TLABs between collections", needs="tlab")
    def slow_allocations(self) -> Proven:
        rows = self._totals
        return self.on_rows(median(rows.slow, 3), rows, rows.slow)

    @fact(Unit.COUNT, "TLAB refills of all threads between collections", needs="tlab")
    def all_refills(self) -> float:
        return median(self._totals.refills, 3)

    @fact(Unit.SHARE, "Share of TLAB space left unused", needs="tlab")
    def waste(self) -> Proven:
        rows = self._totals
        return self.on_rows(median(rows.waste, 3) / 100, rows, rows.waste)

    @fact(Unit.COUNT, "Threads that allocate", needs="tlab")
    def threads(self) -> float:
        return median(self._totals.threads)
