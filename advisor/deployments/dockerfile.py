"""The last stage of a Dockerfile."""

import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from advisor.deployments.container import Container, Page, Value
from advisor.deployments.launch import shown_name, with_defaults
from advisor.flags.read.shell import VARIABLE

_INSTRUCTION = re.compile(
    "ADD|ARG|CMD|COPY|ENTRYPOINT|ENV|EXPOSE|FROM|HEALTHCHECK|LABEL|MAINTAINER|ONBUILD|RUN|SHELL|STOPSIGNAL|USER"
    "|VOLUME|WORKDIR"
)
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-?["']?([A-Za-z_]\w*)""")


def containers(page: Page) -> list[Container]:
    stages: dict[str, Container] = {}
    stage: Container | None = None
    arguments: dict[str, str] = {}
    inherits_command = False
    for each in _instructions(page):
        known = arguments | {
            name: value.text for name, value in (stage.variables if stage else {}).items() if value
        }
        if each.setting == "ARG":
            arguments |= {name: text for name, text in _assignments(each, known) if text}
        elif each.setting == "FROM":
            image, *alias = [
                word for word in _expanded(each.text, arguments).split() if word[:2] != "--"
            ] or [""]
            home = f"a new ENV JAVA_TOOL_OPTIONS in {page.name}"
            base = stages.get(image.lower()) or Container(page, each.first, home, image=image)
            stage, inherits_command = replace(base, line=each.first, variables=dict(base.variables)), True
            stages |= {name.lower(): stage for name in alias[1:]}
        elif stage is None:
            raise page.fault(each.first, "a Dockerfile must begin with FROM")
        elif each.setting == "ENV":
            for name, text in _assignments(each, known):
                stage.variables[name] = each._replace(text=text, setting=shown_name(name, "ENV"))
        elif each.setting == "CMD":
            stage.arguments, inherits_command = _command(each), False
        elif each.setting == "ENTRYPOINT":
            stage.entrypoint, stage.arguments = _command(each), None if inherits_command else stage.arguments
    if stage is None:
        raise page.fault(1, "a Dockerfile must begin with FROM")
    return [stage]


def _instructions(page: Page) -> Iterator[Value]:
    """Each with its continuation lines joined."""
    escape = "`" if re.search(r"(?im)^#\s*escape\s*=\s*`", "\n".join(page.lines[:3])) else "\\"
    lines = enumerate(page.lines, start=1)
    parts: list[str] = []
    first = 0
    for number, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        first = first if parts else number
        parts.append(line.rstrip().removesuffix(escape))
        if line.rstrip().endswith(escape):
            continue
        keyword, text = [*"".join(parts).split(None, 1), ""][:2]
        if not _INSTRUCTION.fullmatch(keyword.upper()):
            raise page.fault(first, "this is no instruction of a Dockerfile")
        yield page.value(text, keyword.upper(), first, number)
        parts = []
        for end in _HERE_DOCUMENT.findall(text) if keyword.upper() in ("RUN", "COPY", "ADD") else ():
            next((inner for _, inner in lines if inner.strip() == end), None)
    if parts:
        raise page.fault(first, "the file ends in the middle of this instruction")


def _assignments(instruction: Value, known: dict[str, str]) -> Iterator[tuple[str, str]]:
    """`A=1 B=2`, or the older `A 1`."""
    try:
        words = shlex.split(instruction.text)
    except ValueError:
        raise instruction.page.fault(instruction.first, "a quote is not closed") from None
    is_older = bool(words) and "=" not in words[0] and instruction.setting == "ENV"
    for word in [f"{words[0]}={' '.join(words[1:])}"] if is_older else words:
        name, _, text = word.partition("=")
        yield name, _expanded(text, {name: ""} | known)


def _expanded(text: str, known: dict[str, str]) -> str:
    """A variable that the file does not set stays, and is reported as unknown if it matters."""
    text = with_defaults(text, known)
    return VARIABLE.sub(lambda found: known.get(found[1] or found[2], found[0]), text)[:100_000]


def _command(instruction: Value) -> list[Value]:
    """Whatever is no JSON list of strings is run by a shell."""
    try:
        words = json.loads(instruction.text)
    except (ValueError, RecursionError):
        words = None
    if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
        if instruction.text.startswith("["):
            raise instruction.page.fault(
                instruction.first, "this list is not valid JSON, so Docker cannot run it"
            )
        words = ["/bin/sh", "-c", instruction.text]
    return [instruction._replace(text=word) for word in words]
