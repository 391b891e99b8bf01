"""The Jinja settings that reports, explanations and the rule reference share."""

from collections.abc import Callable, Mapping
from typing import Any

import jinja2


def new_environment(
    filters: Mapping[str, Callable[..., object]], folder: str = "", **options: Any
) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("advisor.templates", folder),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    environment.filters.update(filters)
    return environment
