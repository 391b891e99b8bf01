"""Analyses to changes, outliers and gates."""

from advisor.compare.by_service import compare, compare_services
from advisor.compare.fleet import survey
from advisor.compare.gates import judge
from advisor.compare.saved import load_saved

__all__ = ["compare", "compare_services", "judge", "load_saved", "survey"]
