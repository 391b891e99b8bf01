"""Writes the rule pages, the facts, the JSON Schema and the output in the guides: `uv run python -m docs.generate`."""

import shlex
from pathlib import Path

import msgspec

import advisor
from advisor.manual import pages
from advisor.manual.examples import run_example
from advisor.manual.samples import STORED, Quote, Sample, Trials, example_to_show, shown
from advisor.manual.schema import report_schema
from advisor.model.units import read_memory, read_pause
from advisor.rulebook import Rule, Rulebook, load_rulebook
from advisor.rulebook.schema import Example
from benchmarks.closed_loop.results import Result, published
from docs.examples import with_current_output

DOCS = Path(__file__).parent
RULE_PAGES = DOCS / "reference" / "rules"


def trials_of(rule_id: str, results: list[Result]) -> Trials | None:
    own = [result for result in results if rule_id in dict(result.fixes)]
    if not own:
        return None
    return Trials(
        cases=len(own),
        cured=sum(result.is_cured for result in own),
        worse=sum(bool(result.harm) for result in own),
        needless_heap=sum("needless heap" in result.faults() for result in own),
    )


def command_of(example: Example) -> str:
    options = {"flags": example.flags, "jdk": example.jdk, "memory": example.memory}
    options["max-pause"] = example.max_pause
    given = (word for name, value in options.items() if value for word in (f"--{name}", str(value)))
    return shlex.join(["gcadvise", *filter(None, [example.log]), *given])


def real_sample(rule: Rule, example: Example) -> Sample | None:
    """What the command itself finds in the example's log or flags, with none of its made-up facts."""
    run = advisor.analyze(
        [DOCS.parent / example.log] if example.log else [],
        flags=example.flags,
        jdk=example.jdk,
        memory=int(read_memory(example.memory)) if example.memory else None,
        max_pause=read_pause(example.max_pause) if example.max_pause else None,
    ).runs[0]
    finding = next((each for each in run.findings if each.rule == rule.id), None)
    if not finding:
        return None
    quote = next((Quote(each.line, each.text.strip(), each.label) for each in finding.evidence), None)
    return Sample(shown(finding, run.changes), command_of(example), quote)


def sample_of(book: Rulebook, rule: Rule) -> Sample:
    index = example_to_show(rule)
    example = rule.spec.examples[index]
    can_run = example.log or (example.flags and rule.spec.applies.without_log)
    if can_run and (sample := real_sample(rule, example)):
        return sample
    result = run_example(book, rule, index)
    assert result.finding, f"{rule.id} does not fire on its example {example.name!r}"
    return Sample(shown(result.finding, result.changes))


def generated_pages(book: Rulebook) -> dict[Path, str]:
    guides = [DOCS.parent / "README.md", *(DOCS / "guides").glob("*.md")]
    return {
        **{page: with_current_output(page.read_text(encoding="utf-8")) for page in guides},
        DOCS / "report.schema.json": report_schema(),
        DOCS / "reference" / "facts.md": pages.facts_page(book),
        DOCS / "reference" / "rules.md": pages.rule_index(book),
        **{RULE_PAGES / f"{rule_id}.md": pages.rule_page(book, rule_id) for rule_id in book.entries},
    }


def main() -> None:
    book, results = load_rulebook(), published()
    samples = {rule_id: sample_of(book, book.rule(rule_id)) for rule_id in book.entries}
    for rule_id, sample in samples.items():
        sample.trials = trials_of(rule_id, results)
    STORED.write_bytes(msgspec.json.format(msgspec.json.encode(samples), indent=1) + b"\n")
    for page in RULE_PAGES.glob("*.md"):
        page.unlink()
    for page, text in generated_pages(book).items():
        page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
