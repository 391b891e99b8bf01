"""One line of a log in a sentence or two."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from advisor.derive.cycle import CYCLE_KINDS
from advisor.derive.statistics import peak
from advisor.explain.figures import Figures, derived, mark_names, of_pause
from advisor.explain.glossary import GlossaryEntry, Level, entries, fill, longest_start, look_up, say
from advisor.explain.pauses import kind_of, last_line, pause_beside
from advisor.explain.statements import LogLine, Statement, take_apart
from advisor.facts.catalogue import Facts
from advisor.model.patterns import deferred
from advisor.model.units import read_quantity
from advisor.readers.gclog import origin_of
from advisor.readers.gclog.grammar.forms import NUMBER
from advisor.readers.gclog.grammar.shared import PHASE_NAMES, QUALIFIERS

PAUSE_START = deferred(rf"Pause [A-Z][A-Za-z ]*{QUALIFIERS}(?:, start\])?$")
STEP_START = deferred(
    rf"(?:CMS-c|GC c|C)oncurrent[ -](?P<name>[A-Za-z][A-Za-z -]*?){QUALIFIERS}"
    r"(?: \([\d.,s ]+\))?(?:(?:-|, )start\])?$"
)
_PHASE = deferred(
    rf"(?:Phase \d: )?(?P<name>[A-Z][A-Za-z0-9 /&-]*?)(?: \((?:ms|s)\))?(?:$|:? (?:(?P<skipped>skipped)"
    rf"|(?P<duration>{NUMBER}) ?ms\]?$|Min: {NUMBER}, Avg: (?P<average>{NUMBER}), Max: (?P<high>{NUMBER})))"
)
_WHOLE_NUMBER = deferred(r"\b\d+\b")
_SUMMARIES = ("pauses", "whole_pauses")


class Annotation(NamedTuple):
    sentence: str
    highlight: str
    about: str
    level: Level


def plain_reading(facts: Facts, line: int, text: str) -> tuple[str, str]:
    """What a cited line says, and the part of its text to highlight. Both are empty for an unknown line."""
    parts = take_apart(line, text)
    first = next(annotations(facts, parts), None) if parts else None
    return (first.sentence, first.highlight) if first else ("", "")


def event_reading(facts: Facts, order: int) -> str:
    """What a pause did, for an input without lines. Empty for any other event."""
    run, entry = facts.series.run, look_up("lines", "pause")
    row = int(np.searchsorted(run.pauses.order, order))
    if not entry or order not in run.pauses.order[row : row + 1]:
        return ""
    figures = of_pause(facts, row)
    figures.update(called=fill(kind_of(run, row).says, figures))
    return fill(entry.says, figures)


def annotations(facts: Facts, line: LogLine) -> Iterator[Annotation]:
    """All that the line says, the most important first. On JDK 8 one line can hold a whole record."""
    return filter(None, _Annotator(facts, line).annotations())


class _Annotator:
    def __init__(self, facts: Facts, line: LogLine) -> None:
        self.facts, self.line, self.run, self.pauses = facts, line, facts.series.run, facts.series.pauses
        self.row = row = pause_beside(self.run, line)
        self.states_pause = row is not None and line.number in (
            self.pauses.order[row],
            self.pauses.end_order[row],
        )
        self.is_beside_cycle = row is not None and self.pauses.kind[row] in CYCLE_KINDS

    def annotations(self) -> Iterator[Annotation | None]:
        details = filter(None, map(self._detail, self.line.statements))
        if self.row is not None and (self.states_pause or self._borders_pause(self.row)):
            yield self._pause(self.row)
            yield from details
        else:
            found = sorted(details, key=lambda each: each.level == "normal")
            yield from found if found else [self._uncounted()]

    def _borders_pause(self, row: int) -> bool:
        line, pauses = self.line, self.pauses
        if origin_of(self.run).opens_records:  # G1 states the heap's sizes below the record's end
            return bool(line.stating("heap")) and line.number <= max(
                last_line(self.run, row), pauses.order[row] + 1
            )
        return bool(PAUSE_START.match(line.message)) and line.gc_id != pauses.nested_id[row]

    def _pause(self, row: int) -> Annotation | None:
        line, figures = self.line, of_pause(self.facts, row)
        figures.update(
            called=fill(kind_of(self.run, row).says, figures),
            is_opening=bool(line.number < max(self.pauses.order[row], self.pauses.end_order[row])),
            shows_cpu=bool(line.stating("cpu")),
            began_young="is_full" in figures and line.message.startswith(("Pause Young", "GC ")),
        )
        if (cause := look_up("causes", str(figures["cause"]))) and cause.highlight:
            figures["because"] = fill(cause.says, figures)
        stated = line.stating(*_SUMMARIES, "heap", "closes", "cpu")
        main = self._said(look_up("lines", "pause"), figures, *stated)
        if main and "is_full" in figures and any("before" in each.spans for each in stated):
            main = main._replace(highlight=self._highlight(["$before", "$after"], *stated))
        for _, entry in entries("remarks"):
            if main and (remark := self._said(entry, figures, *stated)):
                highlight = (
                    remark.highlight or self._highlight(cause.highlight if cause else []) or main.highlight
                )
                return main._replace(sentence=f"{main.sentence} {remark.sentence}", highlight=highlight)
        return main

    def _detail(self, statement: Statement) -> Annotation | None:
        topic = statement.topic
        if self.states_pause and topic in (
            *_SUMMARIES,
            "opens",
            "closes",
        ):  # the pause's sentence has said it
            return None
        figures = derived(self.facts, self._in_context(statement))
        name = str(figures.get("name", ""))
        if topic == "phases":
            return self._phase(name, figures, statement)
        if topic == "concurrent":
            return self._step(name, figures, statement)
        figures["because"] = say("causes", name if topic == "safepoints" else figures.get("cause"), figures)
        variants = (name, *mark_names(int(figures.get("marks", 0))), self.run.collector)
        return self._said(
            look_up("lines", *(f"{topic}/{each}" for each in variants), topic), figures, statement
        )

    def _in_context(self, statement: Statement) -> Figures:
        run, row, topic, order = self.run, self.row, statement.topic, self.line.number
        figures = Figures(statement.figures, generation=self.line.generation)
        number = figures.number
        if row is not None and not (self.facts.series.traits.is_concurrent and self.is_beside_cycle):
            figures.update(pause_time=float(run.pauses.duration[row]), heap=float(run.pauses.capacity[row]))
        if topic.endswith("_regions") or topic == "humongous_sizes":
            region = self.facts.g1.region_size
            figures.update(
                region=region, bytes_before=number("before") * region, bytes_after=number("after") * region
            )
            figures.update(holds_any=number("before") > 0, heap_share=figures.ratio("bytes_before", "heap"))
        elif topic == "cpu" and (row is None or run.pauses.cpu_order[row] != order):
            figures["name"] = "outside a pause"
        elif topic == "generation_sizes" and row is not None:
            for name in ("old", "young"):
                stated = [getattr(run.pauses, f"{name}_{size}")[row] for size in ("before", "capacity")]
                if np.allclose(stated, [number("before"), number("capacity")]):
                    figures["name"] = name
        elif topic == "largest_chunk":
            figures["free"] = peak(run.free_lists.free[run.free_lists.order == order])
        elif topic == "header":
            with suppress(ValueError):  # only some headers state a size
                figures["bytes"] = read_quantity(str(figures.get("text")))[0]
        elif origin_of(run).dialect == "xml":
            figures["used"] = number("capacity") - number("free")
        return figures

    def _phase(self, name: str, figures: Figures, *stated: Statement) -> Annotation | None:
        name, spelled = PHASE_NAMES.get(name, name), _PHASE.match(self.line.message)
        figures["phase"] = spelled["name"] if spelled and PHASE_NAMES.get(spelled["name"]) == name else name
        return self._work(
            look_up("lines", f"phase/{name}", "phase"), look_up("phases", name), figures, *stated
        )

    def _step(self, name: str, figures: Figures, *stated: Statement) -> Annotation | None:
        """A concurrent phase, under one name for all JDKs."""
        figures["step"] = name = name.lower().replace("-", " ")
        step = look_up("steps", f"{self.run.collector} {name}", name)
        return self._work(look_up("lines", "step"), step, figures, *stated)

    def _work(
        self, entry: GlossaryEntry | None, work: GlossaryEntry | None, figures: Figures, *stated: Statement
    ) -> Annotation | None:
        """`work` says what the phase or step does."""
        figures["does"] = fill(work.says, figures) if work else ""
        said = self._said(entry, figures, *stated)
        return said._replace(about=fill(work.about, figures)) if said and work else said

    def _uncounted(self) -> Annotation | None:
        """A line that the parser recognises but takes no figures from."""
        message, figures = self.line.message, derived(self.facts, Figures(generation=self.line.generation))
        if "gc,stats" in self.line.text:
            return self._said(look_up("lines", "statistics"), figures)
        if start := STEP_START.match(message):
            return self._step(start["name"], figures)
        if PAUSE_START.match(message):
            return self._said(look_up("lines", "opens"), figures)
        # Before a pause of a cycle, the line may as well be about the concurrent work.
        row = None if self.is_beside_cycle and not origin_of(self.run).opens_records else self.row
        phase = _PHASE.match(message)
        if phase and look_up("phases", PHASE_NAMES.get(phase["name"], phase["name"])):
            return self._uncounted_phase(row, phase)
        if phrase := longest_start("phrases", _WHOLE_NUMBER.sub("N", message)):
            said = self._said(look_up("phrases", phrase), figures)
            return said and said._replace(highlight=said.highlight or self._highlight([phrase]))
        if phase and (phase["duration"] or "(ms)" in message) and row is not None:
            return self._uncounted_phase(row, phase)
        return None

    def _uncounted_phase(self, row: int | None, phase: re.Match[str]) -> Annotation | None:
        stated = {"duration": phase["duration"] or phase["average"], "high": phase["high"]}
        figures = Figures(
            {name: float(text.replace(",", ".")) / 1000 for name, text in stated.items() if text}
        )
        figures["is_skipped"] = bool(phase["skipped"])
        if row is not None:
            figures["pause_time"] = float(self.pauses.duration[row])
        said = self._phase(phase["name"], derived(self.facts, figures))
        return said and said._replace(highlight=self._highlight([phase["name"]]))

    def _said(self, entry: GlossaryEntry | None, figures: Figures, *stated: Statement) -> Annotation | None:
        if entry and (sentence := fill(entry.says, figures)):
            highlight = self._highlight(entry.highlight, *stated)
            return Annotation(sentence, highlight, fill(entry.about, figures), entry.level)
        return None

    def _highlight(self, wanted: list[str], *stated: Statement) -> str:
        """From the first to the last of the wanted words and figures, which are written `$name`."""
        text = self.line.text
        spans = {f"${name}": span for statement in stated for name, span in statement.spans.items()}
        found = [spans[name] for name in wanted if name in spans]
        found += [(start, start + len(words)) for words in wanted if (start := text.find(words)) >= 0]
        if not found:
            return ""
        start, end = min(found)[0], max(end for _, end in found)
        while text.find(text[start:end]) < start:  # reports search for it, and `2` is in most dates
            start = text.rfind(" ", 0, max(start - 1, 0)) + 1
        return text[start:end]
