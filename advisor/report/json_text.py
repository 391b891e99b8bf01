"""The JSON report: indented for people, with each series of numbers on one line."""

import re

import msgspec

from advisor.model.report import Report

# No string holds a raw line break, so this cannot match inside one.
_NUMBERS = re.compile(r"\[\n[\s\d.,enul+-]+\]")


def json_text(report: Report) -> str:
    indented = msgspec.json.format(msgspec.json.encode(report), indent=2).decode()
    return _NUMBERS.sub(lambda numbers: "".join(numbers[0].split()), indented) + "\n"
