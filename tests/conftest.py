import os

import pytest


@pytest.fixture
def durable():
    """CI installs the extra, so there its absence is a failure."""
    if not os.environ.get("CI"):
        pytest.importorskip("durable.engine", exc_type=ImportError)
