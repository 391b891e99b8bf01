import gc
import os
import shutil
import sys
import tempfile

import hypothesis
import pytest

from tests.optional import installed_in_ci

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# Without bytecode, each command that a test starts would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["OPENBLAS_NUM_THREADS"] = "1"
gc.set_threshold(100_000)  # the collected tests and the shared reports are many objects, and no garbage


def pytest_configure(config):
    """A folder for this run alone, through which its workers share the corpus's reports."""
    if not hasattr(config, "workerinput"):
        folder = os.environ["GCADVISE_TEST_REPORTS"] = tempfile.mkdtemp(prefix="gcadvise-tests")
        config.add_cleanup(lambda: shutil.rmtree(folder))


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait for a time limit to pass."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def durable():
    installed_in_ci("durable.engine")
