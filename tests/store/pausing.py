"""Real kills, at a chosen place."""

import subprocess
import sys
from contextlib import contextmanager

from tests.killing import kill

_PAUSE = "import time\ndef pause(*_):\n    print('paused', flush=True)\n    time.sleep(600)\n"


@contextmanager
def paused(code):
    """Run code in another process until it calls pause(). On leaving, that process is killed."""
    with subprocess.Popen(
        [sys.executable, "-c", _PAUSE + code], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout.readline() == "paused\n"
            yield
        finally:
            kill(process)
