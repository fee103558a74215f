import os
import subprocess
import sys

from overfold.web.compiling import compile_in_background


def test_after_the_background_process_a_solve_compiles_nothing():
    process = compile_in_background()
    process.join()
    assert process.exitcode == 0
    spot = ["--board", "Ks9h5d2c", "--oop", "AA", "--ip", "KK,QQ", "--line", "check"]
    for options in ([], ["--compact"]):
        command = [sys.executable, "-m", "overfold", "solve", *spot, *options]
        told = subprocess.run(
            command, env=os.environ | {"NUMBA_DEBUG_CACHE": "1"}, capture_output=True, text=True, check=True
        )
        assert "data loaded" in told.stdout
        assert "data saved" not in told.stdout
