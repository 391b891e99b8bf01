"""Rules and configuration: YAML, validated and compiled."""

from advisor.rulebook.book import Rulebook, load_rulebook
from advisor.rulebook.config import Config, load_config
from advisor.rulebook.rule import Rule

__all__ = ["Config", "Rule", "Rulebook", "load_config", "load_rulebook"]
