"""Array types for signatures. The names tell the reader; numpy's own hints lose the element type too often."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Integers = NDArray[Any]
Flags = NDArray[Any]


def divide(above: Floats, below: Floats | float, otherwise: float = 0.0) -> Floats:
    """Divide where the denominator is positive."""
    result = np.full(np.broadcast_shapes(np.shape(above), np.shape(below)), otherwise)
    np.divide(above, below, out=result, where=np.greater(below, 0))
    return result
