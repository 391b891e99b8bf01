"""Whether more heap pays for itself."""

from collections.abc import Iterable

from advisor.model.collectors import TRAITS
from advisor.model.units import MIB
from advisor.sizing.layout import Layout
from advisor.sizing.model import Model
from advisor.sizing.tally import Work

# Up to this many times the live data and an allowance, memory is nearly free. Beyond, its price grows with this
# power of its size.
_ROOMY, _ALLOWANCE, _STEEPNESS = 3.5, 24 * MIB, 1.25
_KNEE = 4  # the power that rounds off the bend between the two
_UNFELT = (
    7  # times what is noticeable; it is added to the cost, so that halving a small one counts for little
)
# Twice the heap pays at any price if it saves both this share of the time lost, and this share of all the time.
_MOST_OF_LOSS, _MUCH_TIME = 0.45, 0.12
_MOST_ADDED = 1 / 3  # of its cost: what a smaller heap may cost more than the present one


class Worth:
    """`noticeable` is the share of the time that the user would miss."""

    def __init__(self, model: Model, noticeable: float) -> None:
        self._model, self._logged, self._noticeable = model, model.logged, noticeable

    def is_level(self, heap: float, larger: Iterable[float]) -> bool:
        """None of the larger heaps pays, nor the present one if it is larger."""
        if heap < self._logged.heap and self._is_missed(heap):
            return False
        burden = self._burden(heap)
        return all(burden <= self._burden(size) for size in larger)

    def _is_missed(self, heap: float) -> bool:
        cost, present = (cost_of(self._model, each) for each in (self._plain(heap), self._logged))
        return cost - present > max(_MOST_ADDED * cost, self._noticeable * (self._model.busy_time + cost))

    def pays_at_any_price(self, lost: float, then: float) -> bool:
        """Twice the heap, if it takes the time lost from the one figure to the other."""
        return lost - then > max(_MOST_OF_LOSS * lost, _MUCH_TIME * (self._model.busy_time + lost))

    def _burden(self, heap: float) -> float:
        """The collector's cost times the price of the memory. It has no threshold in it, so logs of one program
        at different sizes put its lowest point in much the same place.
        """
        model = self._model
        cost = cost_of(model, self._plain(heap)) + _UNFELT * self._noticeable * model.busy_time
        roominess = heap / (_ROOMY * (model.workload.peak_live + _ALLOWANCE))
        return float(cost * (1 + roominess**_KNEE) ** (_STEEPNESS / _KNEE))

    def _plain(self, heap: float) -> Layout:
        """A smaller heap keeps the other flags. Any other is committed from the start, and has the default young
        generation where that beats a fixed one. The best of many divisions would err on the hopeful side.
        """
        if heap < self._logged.heap:
            return self._logged.with_heap(heap)
        layout = self._logged._replace(heap=heap, initial=heap)
        if not TRAITS[layout.collector].divides_heap:
            return layout
        return min(layout, layout._replace(young=None), key=lambda each: cost_of(self._model, each))


def cost_of(model: Model, layout: Layout) -> float:
    """The time lost, and the share of the machine that concurrent work takes from the application."""
    tally = model.tally(layout)
    share = layout.concurrent_workers / max(layout.workers, 2 * layout.concurrent_workers)
    return tally.lost_time + tally.seconds[Work.CONCURRENT] * share
