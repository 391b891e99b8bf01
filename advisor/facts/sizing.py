"""What the forecast model says of other sizes. docs/reference/forecasts.md explains it."""

from functools import cached_property

from advisor.derive.statistics import UNKNOWN
from advisor.facts.base import FactGroup, fact, yes_no
from advisor.flags import Plan
from advisor.model.units import Unit
from advisor.sizing.model import Model
from advisor.sizing.options import Edit, Sizes, edited, unmodelled
from advisor.sizing.outlook import Prediction
from advisor.sizing.room import LiveData
from advisor.sizing.solve import Aim, Generations, Solver, round_sizes
from advisor.sizing.workload import CannotForecastError

_UNDIVIDED = Generations(UNKNOWN, UNKNOWN, UNKNOWN)


class SizingFacts(FactGroup):
    """Each is unknown where the model declines."""

    @cached_property
    def _fitted(self) -> Solver | str:
        facts = self.facts
        if not facts.log.is_given or self.run.is_partial:
            return "A forecast needs a GC log."
        if self.run.is_ambiguous:
            return "The log may be from more than one JVM."
        if facts.oom.outside_the_heap:
            return "The JVM ran out of memory outside the heap, which the model does not cover."
        if facts.value("cpu.may_be_swapping"):
            return "The host holds the pauses up, so they do not show what collecting costs."
        live = LiveData(
            facts.live.set, facts.live.ceiling, bool(facts.live.is_exact), facts.pauses.out_of_memory > 0
        )
        try:
            return Solver(
                Model(self.derived, facts.settings, float(facts.heap.max), live), Aim(*facts.budgets)
            )
        except CannotForecastError as reason:
            return str(reason)

    @property
    def solver(self) -> Solver | None:
        return None if isinstance(self._fitted, str) else self._fitted

    @property
    def why_declined(self) -> str | None:
        return self._fitted if isinstance(self._fitted, str) else None

    def forecast(self, plan: Plan) -> Prediction:
        """For the plan's changes as a whole."""
        return self.predict(Edit.of_changes(plan.changes))

    def predict(self, edit: Edit) -> Prediction:
        if not self.solver:
            return Prediction(reason=self.why_declined)
        model, settings = self.solver.model, self.facts.settings
        try:
            layout = edited(model.logged, settings, edit, self._sizes)
        except CannotForecastError as reason:
            return Prediction(reason=str(reason))
        left_out = tuple(unmodelled(layout, model.logged, settings, edit, self._sizes))
        return Prediction(model.outlook(layout), model.outlook(model.logged), left_out)

    @cached_property
    def _sizes(self) -> Sizes:
        facts = self.facts
        has_humongous = self.series.traits.has_young_regions and facts.humongous.allocation_share != 0
        return Sizes(float(facts.humongous.size) if has_humongous else 0, float(facts.metaspace.peak))

    @yes_no("The model can forecast this run")
    def is_known(self) -> bool:
        return self.solver is not None

    @fact(Unit.SIZE, "Most that can have been live")
    def most_live(self) -> float:
        """Between the measured peak and the most that any collection left. The more often the log measures the live
        data under load, the nearer it is to the peak.
        """
        return self.solver.model.room.most_live if self.solver else UNKNOWN

    @fact(Unit.SIZE, "Least safe heap")
    def least_heap(self) -> float:
        """It holds the most that can have been live, and is forecast to bring no failures and no thrashing. Unknown
        for a run that ran out of room.
        """
        return self.solver.least_heap if self.solver else UNKNOWN

    @fact(Unit.SIZE, "Heap that is enough")
    def enough_heap(self) -> float:
        """The least that meets the budgets, or else the least at which twice as much would not pay. For a run that
        ran out of room, the live data is taken to be half as large again as the log shows.
        """
        return self.solver.enough_heap if self.solver else UNKNOWN

    @fact(Unit.SIZE, "Heap that is enough, and that the live data does not crowd")
    def uncrowded_heap(self) -> float:
        """For a run with failures, where nearness to failure counts as well as time."""
        needed = self.crowded_heap
        return next(round_sizes(needed)) if needed > self.enough_heap else self.enough_heap

    @property
    def crowded_heap(self) -> float:
        """The size below which the live data crowds a heap."""
        fill = self.facts.live.collected / self.facts.live.room
        limits = self.facts.limits("sizing.uncrowded_heap")
        max_fill = limits.max_region_fill if self.series.traits.has_young_regions else limits.max_fill
        return float(self.facts.heap.max * fill / max_fill)

    @fact(Unit.SHARE, "Share of the time lost that the heap that is enough saves")
    def heap_gain(self) -> float:
        """Of the time in pauses and stalls. It is negative where a smaller heap costs more."""
        return self.solver.heap_gain if self.solver else UNKNOWN

    def _generations(self, heap: float) -> Generations:
        return (
            self.solver.generations(heap) if self.solver and self.series.traits.divides_heap else _UNDIVIDED
        )

    @fact(Unit.SIZE, "Best young generation in the present heap")
    def young(self) -> float:
        """For Serial, Parallel and CMS. It leaves the old generation room to spare, and is the present size unless
        another is clearly better.
        """
        return self._generations(float(self.facts.heap.max)).young

    @fact(Unit.NUMBER, "Best SurvivorRatio with that young generation")
    def survivor_ratio(self) -> float:
        """The present one under Parallel's adaptive sizing, which overrides it."""
        return self._generations(float(self.facts.heap.max)).survivor_ratio

    @fact(Unit.SHARE, "Share of the time lost that those two save")
    def young_gain(self) -> float:
        return self._generations(float(self.facts.heap.max)).gain

    @fact(Unit.SIZE, "Best young generation in the heap that is enough")
    def young_at_enough(self) -> float:
        return self._generations(float(self.enough_heap)).young

    @fact(Unit.NUMBER, "Best SurvivorRatio in the heap that is enough")
    def survivor_ratio_at_enough(self) -> float:
        return self._generations(float(self.enough_heap)).survivor_ratio
