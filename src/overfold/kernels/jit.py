"""The decorators that make kernels. With ``OVERFOLD_PLAIN`` set they do nothing, and numba is never loaded.

That is for the public server, which classes hands but neither solves nor works out an equity.
"""

import os
from typing import TYPE_CHECKING

__all__ = ["helper", "inlined", "kernel", "shared", "summing"]

if TYPE_CHECKING or not os.environ.get("OVERFOLD_PLAIN"):
    from overfold.kernels.compiler import helper, inlined, kernel, shared, summing
else:
    helper = inlined = kernel = shared = summing = lambda function: function
