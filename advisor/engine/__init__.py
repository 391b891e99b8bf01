"""Facts and rules to findings and one flag plan."""

from advisor.engine.diagnosis import Diagnosis, diagnose
from advisor.engine.matching import Engine, matcher_for

__all__ = ["Diagnosis", "Engine", "diagnose", "matcher_for"]
