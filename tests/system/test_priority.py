import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has classes of priority")
@pytest.mark.parametrize("lowered", [0, 15])
def test_giving_way_never_raises_the_priority(lowered):
    script = f"import os, overfold.system.processes as p; os.nice({lowered}); p.give_way(); print(os.nice(0))"
    niceness = int(subprocess.check_output([sys.executable, "-c", script]))
    assert niceness == max(min(os.nice(0) + lowered, 19), 10)
