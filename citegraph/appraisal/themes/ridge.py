"""Ridge regression for a sparse matrix with far more columns than rows."""

import numpy as np
from scipy import sparse

from citegraph.appraisal.themes.words import Floats

# A fixed number of steps, so that the time is bounded. Scores settle to two decimals by then.
_STEPS = 14
_TINY = 1e-30


def fit_ridge(matrix: sparse.csr_array, targets: Floats, penalties: Floats) -> Floats:
    """The weights Xᵀ(XXᵀ + diag(penalties))⁻¹Y, by conjugate gradients on all targets at once.

    `penalties` has a column for each target, or one for them all.
    """
    # Most features occur in one example only, and so add to nothing but the diagonal of XXᵀ.
    is_shared = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1
    shared = matrix[:, np.flatnonzero(is_shared)]
    transposed = shared.T.tocsr()
    diagonal = penalties + (matrix.power(2) @ (~is_shared).astype(float))[:, None]

    solution = np.zeros_like(targets)
    residual, direction = targets.copy(), targets.copy()
    error = _column_dots(residual, residual)
    for _ in range(_STEPS):
        image = shared @ (transposed @ direction) + diagonal * direction
        step = error / (_column_dots(direction, image) + _TINY)
        solution += step * direction
        residual -= step * image
        previous, error = error, _column_dots(residual, residual)
        direction = residual + error / (previous + _TINY) * direction
    return np.asarray(matrix.T @ solution)


def _column_dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", left, right))
