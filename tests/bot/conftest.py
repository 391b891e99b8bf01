import os
import threading
from collections.abc import Callable, Iterator

import pytest
from fake_forge import Forge


@pytest.fixture
def start_forge(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[[str], Forge]]:
    """Starts fake services, and hides the real CI service and proxy from the test."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GH_", "GITLAB_", "CI_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    started: list[Forge] = []

    def start(service: str) -> Forge:
        started.append(Forge(service))
        threading.Thread(target=started[-1].serve_forever, args=[0.01]).start()
        return started[-1]

    yield start
    for forge in started:
        forge.closing.set()
        forge.shutdown()
        forge.server_close()
