"""Large square matrices that are sparse but for a part of low rank, and so need not be written out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Matrix:
    """The matrix `few + left @ right.T`, kept as those three parts."""

    few: sparse.csr_array
    left: Floats
    right: Floats

    def diagonal(self) -> Floats:
        return self.few.diagonal() + np.einsum("ij,ij->i", self.left, self.right)

    def apply(self, values: Floats) -> Floats:
        return self.few @ values + self.left @ (self.right.T @ values)

    def quadratic(self, own: float, weights: Floats) -> "Matrix":
        """Compute `own * M + M @ diag(weights) @ M`, where M is this matrix and is symmetric."""
        weighted = self.few @ diagonal(weights)
        left = own * self.left + self.apply(weights[:, None] * self.left)
        few = own * self.few + weighted @ self.few
        return Matrix(few, np.hstack([left, self.left]), np.hstack([self.right, weighted @ self.right]))

    def block_products(self, other: "Matrix", blocks: Sequence[slice]) -> Floats:
        """Multiply the two matrices entry by entry, and sum the products in each block of rows and columns."""
        if 3 * self.left.shape[1] > len(self.left):  # at this rank, writing them out is less work
            return block_sums(block_sums(self._entries * other._entries, blocks).T, blocks).T
        lefts = np.array([(self.left[block].T @ other.left[block]).ravel() for block in blocks])
        rights = np.array([(self.right[block].T @ other.right[block]).ravel() for block in blocks])
        sums, both = lefts @ rights.T, self.few.multiply(other.few)
        for place, columns in enumerate(blocks):
            by_row = both[:, columns].sum(axis=1)
            for one, two in ((self, other), (other, self)):
                by_row += np.einsum("ij,ij->i", one.few[:, columns] @ two.right[columns], two.left)
            sums[:, place] += block_sums(by_row, blocks)
        return sums

    @cached_property
    def _entries(self) -> Floats:
        return self.few.toarray() + self.left @ self.right.T


def block_sums(values: Floats, blocks: Sequence[slice]) -> Floats:
    return np.array([values[block].sum(axis=0) for block in blocks])


def diagonal(values: Floats) -> sparse.csr_array:
    places = np.arange(len(values) + 1)
    return sparse.csr_array((values, places[:-1], places))


def inverse(matrix: sparse.csr_array, cells: Indices) -> Matrix:
    """Invert a positive definite matrix whose first rows and columns hold nothing outside small cells.

    Each row of `cells` has the places of one. They are inverted one by one, so only what is left costs a dense inverse.
    """
    size, width = cells.size, cells.shape[1]
    rows, columns = np.repeat(cells, width, axis=1).ravel(), np.tile(cells, width).ravel()
    inverted = np.linalg.inv(matrix[rows, columns].reshape(-1, width, width))
    few = sparse.csr_array((inverted.ravel(), (rows, columns)), shape=matrix.shape)
    rest = matrix[:, size:].toarray()
    spread = -(few @ rest)
    spread[size:] = np.eye(rest.shape[1])
    return Matrix(few, spread @ np.linalg.inv(rest.T @ spread), spread)
