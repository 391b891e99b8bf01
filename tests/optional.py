"""What only CI has the packages or the time for."""

import os
from importlib import import_module

import pytest


def draws(count):
    """So many random cases in CI, and a third as many elsewhere."""
    return count if os.environ.get("CI") else count // 3


large = pytest.mark.skipif(not os.environ.get("CI"), reason="reads for many seconds; set CI=1")


def installed_in_ci(name):
    """The module. Its absence is a failure in CI, and elsewhere a reason to skip."""
    return import_module(name) if os.environ.get("CI") else pytest.importorskip(name, exc_type=ImportError)
