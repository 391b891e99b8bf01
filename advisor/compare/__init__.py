"""Analyses to changes, outliers and gates."""

from advisor.compare.baseline import compare
from advisor.compare.fleet import survey
from advisor.compare.gates import judge
from advisor.compare.saved import load_saved

__all__ = ["compare", "judge", "load_saved", "survey"]
