"""The Hamming network's winners for a batch or for large pictures, without playing the rounds."""

import numpy as np

from hebblab.core.arrays import Array, dot


def winners(P: Array, S: Array) -> Array:
    """A round takes more from a lower score than from a higher one, so the highest are left."""
    matches = dot(S.astype(np.float32), P.astype(np.float32).T)
    return matches == matches.max(axis=1, keepdims=True)
