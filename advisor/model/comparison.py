"""Runs set against a baseline, against each other and against gates."""

from typing import Literal

from msgspec import Struct


class Profile(Struct, kw_only=True):
    pass


class Comparison(Struct, kw_only=True):
    pass


class Fleet(Struct, kw_only=True):
    pass


class Gate(Struct, kw_only=True):
    status: Literal["passed", "failed", "not evaluated"]
