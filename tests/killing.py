from contextlib import suppress

import psutil


def kill(process):
    """On Windows, an environment's python.exe only launches the real one, which is its child."""
    with suppress(psutil.NoSuchProcess):
        launched = psutil.Process(process.pid).children() if psutil.WINDOWS else []
        process.kill()  # The launcher takes its child with it, but not at once.
        psutil.wait_procs(launched, timeout=60)
