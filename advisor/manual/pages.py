"""The rules and facts, as the Markdown that `gcadvise rules` prints and docs/ holds."""

from functools import cache
from pathlib import Path

import jinja2

from advisor.facts.catalogue import Description, catalogue, describe
from advisor.facts.definitions import definitions
from advisor.flags.option import make_option
from advisor.manual.samples import stored_samples
from advisor.model.expressions import Scalar
from advisor.model.sentences import without_values
from advisor.model.units import show
from advisor.report.environment import new_environment
from advisor.report.escaping import markdown
from advisor.rulebook import Rule, Rulebook


def rule_list(book: Rulebook) -> str:
    return _fill("list.md.j2", groups=_groups(book))


def rule_index(book: Rulebook) -> str:
    return _fill("index.md.j2", groups=_groups(book), book=book)


def all_rule_pages(book: Rulebook) -> str:
    return "\n".join([rule_index(book), *(rule_page(book, rule_id) for rule_id in book.entries)])


def rule_named(book: Rulebook, name: str) -> str:
    """The id for an id or a title, since the first screen of a report shows only titles."""
    by_title = {entry.spec.title.casefold(): rule_id for rule_id, entry in book.entries.items()}
    return by_title.get(name.strip(" .").casefold(), name)


def rule_page(book: Rulebook, rule_id: str) -> str:
    rule = book.rule(rule_id)
    return _fill(
        "rule.md.j2",
        rule=rule,
        book=book,
        flag_fixes=[fix.spec for fix in rule.fixes if fix.spec.set or fix.spec.remove],
        facts=_facts_tested(rule),
        sample=stored_samples().get(rule_id),
    )


def facts_page(book: Rulebook) -> str:
    configured = {name: book.config.thresholds.get(name, {}) if book.config else {} for name in definitions()}
    return _fill("facts.md.j2", facts=catalogue(), definitions=definitions(), configured=configured)


def _groups(book: Rulebook) -> dict[str, list[Rule]]:
    groups: dict[str, list[Rule]] = {}
    for rule_id, entry in book.entries.items():
        groups.setdefault(Path(entry.path).parent.name, []).append(book.rule(rule_id))
    return groups


def _facts_tested(rule: Rule) -> dict[str, Description]:
    names = {name for condition in rule.conditions(*rule.patterns) for name in condition.names()}
    return {name: fact for name in sorted(names) if (fact := describe(name))}


def _option(name: str, value: Scalar | None = None) -> str:
    """A switch with its sign, and any other option without the value, which depends on the log."""
    return make_option(name, value if isinstance(value, bool) else "").text.removesuffix("=")


@cache
def _environment() -> jinja2.Environment:
    return new_environment(
        {
            "show": show,
            "text": markdown,
            "prose": lambda text: markdown(without_values(text or "")),
            "option": _option,
            "setting": lambda pair: _option(*pair),
        },
        "manual",
    )


def _fill(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values).strip() + "\n"
