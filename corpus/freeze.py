"""Freeze a JVM in the middle of a pause, as a stalled disk or a suspended virtual machine does."""

import signal
import subprocess
import time
from pathlib import Path

from corpus.run import Watcher

_PAUSES_BEFORE_FREEZE = 8
_SIGNAL_DELIVERY_SECONDS = 0.005


def freeze_during_pause(seconds: float) -> Watcher:
    """Needs unified logging with `gc*`, which announces each pause as it starts."""

    def watch(process: subprocess.Popen[bytes], log: Path) -> bool:
        if not _in_later_pause(log):
            return False
        process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(_SIGNAL_DELIVERY_SECONDS)
            # The pause may have ended before the signal arrived; then the next one is tried.
            caught = _in_later_pause(log)
            if caught:
                time.sleep(seconds)
            return caught
        finally:
            process.send_signal(signal.SIGCONT)

    return watch


def _in_later_pause(log: Path) -> bool:
    lines = log.read_bytes().splitlines()
    started = sum(b"gc,start" in line for line in lines)
    return started > _PAUSES_BEFORE_FREEZE and (b"gc,start" in lines[-1] or b"gc,task" in lines[-1])
