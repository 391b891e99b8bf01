"""Packages that only CI installs."""

import os
from importlib import import_module

import pytest


def installed_in_ci(name):
    """The module. Its absence is a failure in CI, and elsewhere a reason to skip."""
    return import_module(name) if os.environ.get("CI") else pytest.importorskip(name, exc_type=ImportError)
