"""Sound as the model takes it: one channel of floats, with full scale at 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
"""Samples a second."""

Floats = NDArray[np.float32]
