"""Evidence for the findings, from the readers."""

from collections.abc import Mapping, Sequence

from advisor.explain import event_reading, plain_reading
from advisor.model.report import Evidence
from advisor.pipeline.run_report import Draft
from advisor.readers import READERS
from advisor.readers.protocol import Citation

_GONE = "The text of this line is gone: its file was overwritten or removed during the analysis."


def cite(drafts: Sequence[Draft]) -> None:
    fetched: dict[int, Mapping[int, Citation]] = {}
    for reader in READERS:
        own = [draft for draft in drafts if draft.facts.series.run.reader == reader.name]
        cited = reader.cite([(draft.facts.series, _orders(draft)) for draft in own])
        fetched |= {id(draft): citations for draft, citations in zip(own, cited, strict=True)}
    for draft in drafts:
        report, citations = draft.report, fetched.get(id(draft), {})
        report.reading.first_unread = [
            _evidence(draft, citations, order, "not understood") for order in draft.unread
        ]
        for finding in report.findings:
            finding.evidence = [_evidence(draft, citations, *each) for each in draft.citations[finding.rule]]


def _orders(draft: Draft) -> set[int]:
    """Those that the run's reader must fetch."""
    orders = {*draft.unread, *(order for cited in draft.citations.values() for order, _ in cited)}
    return {order for order in orders if not draft.facts.series.run.is_quoted(order)}


def _evidence(draft: Draft, citations: Mapping[int, Citation], order: int, label: str) -> Evidence:
    run = draft.facts.series.run
    if run.is_quoted(order):
        return Evidence(**run.quote_at(order)._asdict(), label=label)
    file, line, text, time, reading = citations[order]
    item = Evidence(file=file, line=line, text=text or "…", label=label, reading=reading, time=time)
    if text is None:
        item.reading = _GONE
        note = f"{file} changed during the analysis, so its lines cannot be quoted."
        draft.report.notes += [] if note in draft.report.notes else [note]
    elif not line:
        item.reading = reading or event_reading(draft.facts, order)
    elif not reading:
        item.reading, item.highlight = plain_reading(draft.facts, order, text)
    return item
