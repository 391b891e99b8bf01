import os

import hypothesis
import pytest

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def durable():
    """CI installs the extra, so there its absence is a failure."""
    if not os.environ.get("CI"):
        pytest.importorskip("durable.engine", exc_type=ImportError)
