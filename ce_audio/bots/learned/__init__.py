"""How `hard` judges a move: beliefs about the other hands, features of each move, and a small network.

Everything here works on a batch of tables, so that training and play run the same code.
Only this package imports numpy, and nothing imports this package until a move needs thought.
"""

import os

# The matrices are tiny. A pool of BLAS threads would only compete with speech for the cores.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")
