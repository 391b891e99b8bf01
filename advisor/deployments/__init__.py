"""Deployments as they are written: each JVM's options, limits and JDK, and nothing else.

Every input is asked whether it is one, so the readers are imported only when it is. See docs/reference/containers.md.
"""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.files import read_text
from advisor.model.units import Unit, show
from advisor.sources import Source, has_gc_lines

if TYPE_CHECKING:
    from advisor.deployments.launch import Launch

Kind = Literal["dockerfile", "description", "spark", "yaml"]

_HEAD_BYTES = 16 << 10
_SIGNATURES: dict[Kind, str] = {
    "dockerfile": r"(?i)\A(?:\s*+(?:#|ARG\s).*\n)*+\s*FROM\s+(?:--\S+\s+)?\S+(?:\s+AS\s+\S+)?\s*$",
    "description": r"^( *)Containers:\s*\n\1 +[\w.-]+:\s*$",
    "spark": r"\A(?:\s*+#.*\n)*+\s*spark\.[\w.]+[ \t=:]",
    "yaml": r"\A(?:\s*+(?:#|---).*\n)*+\s*(?=[\w.-]+:\s)(?:.*\n)*?(?:apiVersion|services|replicaCount|resources|image):"
    r'|\A\s*\{\s*"(?:apiVersion|kind)"',
}
_NAMES: dict[Kind, str] = {
    "dockerfile": r"(?i)(.*\.)?(docker|container)file([.-].*)?",
    "spark": r"spark-defaults\.conf.*",
    "yaml": r"(?i)(.*values.*|(docker-)?compose.*)\.ya?ml",
}


class File(NamedTuple):
    name: str
    text: str
    kind: Kind


def recognised(name: str, text: str) -> File | None:
    head = text[:_HEAD_BYTES].replace("\r", "\n").replace("\xa0", " ")
    base = PurePath(name).name
    if base.endswith((".log", ".sh")) or has_gc_lines(head):
        return None
    kinds = [kind for kind, signature in _SIGNATURES.items() if re.search(signature, head, re.MULTILINE)]
    kinds += [kind for kind, pattern in _NAMES.items() if re.fullmatch(pattern, base)]
    if base.endswith((".yaml", ".yml")) and re.search(
        r"-X(X:|m[sx])|^ +(resources|containers):", head, re.MULTILINE
    ):
        kinds.append("yaml")
    return File(name, text, kinds[0]) if kinds else None


def deployment_in(source: Source) -> File | None:
    """As it was saved: what the readers of logs do to escapes and wrappers would spoil it."""
    path = source.pin.path
    if not (file := recognised(source.name, read_text(path, _HEAD_BYTES, clip=True))):
        return None
    if source.pin.size > limits.DEPLOYMENT_BYTES:
        raise InputError(f"{source.name}: larger than {show(limits.DEPLOYMENT_BYTES, Unit.SIZE)}")
    return file._replace(text=read_text(path, limits.DEPLOYMENT_BYTES))


def launches_in(files: Sequence[File], *, is_one_jvm: bool) -> "list[Launch]":
    """With `is_one_jvm` the files describe one JVM together, as a Dockerfile and the manifest that runs its image."""
    from advisor.deployments import reading

    return reading.together(files) if is_one_jvm else [each for file in files for each in reading.alone(file)]
