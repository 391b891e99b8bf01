"""The JSON Schema of the JSON report: the shapes of the structs, with the descriptions in fields.yaml."""

from pathlib import Path

import msgspec

from advisor.model.knowledge import load_knowledge
from advisor.model.report import SCHEMA, Report

ITSELF = "is"  # the key that describes a struct as a whole


def descriptions() -> dict[str, dict[str, str]]:
    (written,) = load_knowledge("fields", [Path(__file__).with_name("fields.yaml")])
    return msgspec.convert(written, dict[str, dict[str, str]])


def report_schema() -> str:
    shapes, written = msgspec.json.schema(Report), descriptions()
    for name, shape in shapes["$defs"].items():
        own = written.get(name, {})
        for key, part in {ITSELF: shape, **shape.get("properties", {})}.items():
            if key in own:
                part["description"] = own[key]
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"gcadvise report, schema {SCHEMA}",
        **shapes,
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"
