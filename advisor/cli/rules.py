"""`gcadvise rules`"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from advisor.cli.output import write_stdout


@click.command()
@click.argument("rule_id", required=False, metavar="[ID]")
@click.option("--rules", "directories", multiple=True, metavar="DIR", help="Your own rules.")
@click.option("--config", metavar="FILE", help="Show thresholds as this file sets them.")
@click.option("--facts", is_flag=True, help="List the facts that rules can use.")
@click.option("--all", "in_full", is_flag=True, help="Print every rule with its documentation.")
@click.option("--test", is_flag=True, help="Run the examples of your rules, or of the rule ID.")
def rules(
    rule_id: str | None,
    directories: Sequence[str],
    config: str | None,
    facts: bool,
    in_full: bool,
    test: bool,
) -> None:
    """List the rules, or print one with its documentation. A finding's title can stand for its ID."""
    from advisor.manual import pages
    from advisor.manual.examples import mismatches, run_example
    from advisor.rulebook import load_config, load_rulebook
    from advisor.rulebook.builtin import builtin_book

    book = load_rulebook([Path(each) for each in directories], load_config(Path(config)) if config else None)
    if not test:
        if facts:
            write_stdout(pages.facts_page(book))
        elif rule_id:
            write_stdout(pages.rule_page(book, pages.rule_named(book, rule_id)))
        else:
            write_stdout(pages.all_rule_pages(book) if in_full else pages.rule_list(book))
        return
    chosen = [rule_id] if rule_id else [each for each in book.entries if each not in builtin_book().entries]
    if not chosen:
        raise click.UsageError("--test needs --rules DIR or a rule's ID")
    passed = failed = 0
    for rule in map(book.rule, chosen):
        if not rule.spec.examples:
            click.echo(f"{rule.id}: has no examples")
            failed += 1
        for index, example in enumerate(rule.spec.examples):
            problems = mismatches(example, run_example(book, rule, index))
            for problem in problems:
                click.echo(f"{rule.id}: {example.name!r}: {problem}")
            passed, failed = passed + (not problems), failed + bool(problems)
    click.echo(f"{passed} passed, {failed} failed")
    sys.exit(1 if failed else 0)
