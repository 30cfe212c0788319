"""A linear mixed model with crossed random effects, fitted by MINQUE and tested with Satterthwaite's approximation.

Answers share subjects and sentences, so they are not independent. The model is y = Xβ + Σ Z_k u_k + e. Each Z_k marks
the groups of one random effect, and the variances of the u_k and of e are the "components". The error of β depends on
them, so they must be estimated first.

MINQUE is one step of REML from assumed variance ratios Γ. It is unbiased whatever they are, and needs no iteration, so
it cannot fail to converge, and one design serves any number of simulated outcomes at once. The steps are these:

1. The assumed covariance is V = I + Z Γ Z', and the true one is written σ V + Σ δ_k Z_k Z_k'. Call those matrices V_k.
2. Henderson's equations give the estimate as a weighted sum w'y, and give P, the projection that takes out Xβ.
3. Each sum of squares (Py)' V_k (Py) has the expectation Σ_l tr(P V_k P V_l) θ_l, where θ is (σ, δ). Setting the sums
   equal to their expectations is a small linear system for θ.
4. The estimate's variance is Σ θ_k w' V_k w. Satterthwaite's degrees of freedom are twice its square over its own
   variance.

Every trace that is needed comes from T = Z' P Z, and only the smaller factor ever needs a dense matrix.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from revision.statistics.matrices import Floats, Indices, Matrix, block_sums, diagonal, inverse

TINY = 1e-7  # an error below this is rounding: the outcomes do not vary


class RandomEffect(NamedTuple):
    """A random intercept for each group or, with a covariate, a random slope."""

    groups: Indices
    ratio: float  # assumed, of its variance to the residual's
    covariate: Floats | None = None


class Fit(NamedTuple):
    """The estimate, its errors and its degrees of freedom, for each column of outcomes.

    Raising negative variance components to zero, as REML does, makes a t test far too strict with few subjects. So the
    t test takes the unbiased error. That can be near zero by chance, so a z test with the raised one must agree.
    """

    estimate: Floats
    unbiased_error: Floats
    raised_error: Floats
    df: Floats

    def margin(self, level: float) -> Floats:
        """Return half the width of the interval that holds every value which is not rejected at this level."""
        by_t = -special.stdtrit(self.df, level / 2) * self.unbiased_error
        return np.maximum(by_t, -special.ndtri(level / 2) * self.raised_error)

    def p(self) -> Floats:
        size = np.abs(self.estimate)
        by_t = special.stdtr(self.df, -size / np.maximum(self.unbiased_error, TINY))
        by_z = special.ndtr(-size / np.maximum(self.raised_error, TINY))
        return np.where(self.raised_error > TINY, 2 * np.maximum(by_t, by_z), 1.0)


class Model:
    """One study's design, ready to estimate the coefficient of the last column of `fixed` from any outcomes."""

    def __init__(self, fixed: Floats, terms: Sequence[RandomEffect]) -> None:
        terms, cells = _largest_factor_first(terms)
        indicators = [_indicators(term) for term in terms]
        sizes = [each.shape[1] for each in indicators]
        self._blocks = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]  # each term's columns of Z
        self._ratios = np.array([term.ratio for term in terms])
        self._design = design = sparse.hstack([*indicators, sparse.csr_array(fixed)], format="csr")
        penalty = np.repeat(1 / self._ratios, sizes)
        penalties = diagonal(np.r_[penalty, np.zeros(fixed.shape[1])])
        self._solver = solver = inverse(penalties + design.T @ design, cells)  # of Henderson's equations
        scaled = penalties[: len(penalty)]
        t = Matrix(diagonal(penalty) - scaled @ solver.few @ scaled.T, -(scaled @ solver.left), scaled @ solver.right)

        self._weights = design @ (solver.left @ solver.right[-1])  # generalised least squares
        self._loadings = self._squares(self._weights)
        rank, traces, squares = len(fixed) - fixed.shape[1], block_sums(t.diagonal(), self._blocks), self._dot(t, t)
        self._inverse = np.linalg.pinv(_bordered(rank, traces, squares), rcond=1e-10)

        # The estimated variance is a quadratic form y'Ay. Its own variance is twice this form in the components.
        own, *others = self._inverse @ self._loadings
        inner = t.quadratic(own, np.repeat(others, sizes))  # Z'AZ
        corner = own**2 * rank + 2 * own * (traces @ others) + others @ squares @ others
        side = own**2 * traces + (own * squares + self._dot(inner, t)) @ others
        self._noise = _bordered(corner, side, self._dot(inner, inner))

    def fit(self, outcomes: Floats) -> Fit:
        """Fit the model to each column of `outcomes`, which has a row for each observation."""
        projected = outcomes - self._design @ self._solver.apply(self._design.T @ outcomes)
        unbiased = self._inverse @ self._squares(projected)
        residual = np.maximum(unbiased[0], 0)
        raised = np.vstack([residual, np.maximum(unbiased[1:], -np.outer(self._ratios, residual))])
        variance = self._loadings @ raised
        noise = np.einsum("ks,kl,ls->s", raised, self._noise, raised)
        df = np.divide(variance**2, noise, out=np.ones_like(noise), where=noise > 0)
        errors = np.sqrt(np.maximum([self._loadings @ unbiased, variance], 0))
        return Fit(self._weights @ outcomes, errors[0], errors[1], np.maximum(df, 1))

    def _squares(self, values: Floats) -> Floats:
        """Compute v' V_k v for each variance component k, with the residual first."""
        by_term = block_sums((self._design.T @ values) ** 2, self._blocks)
        return np.concatenate([[(values**2).sum(axis=0) + self._ratios @ by_term], by_term])

    def _dot(self, first: Matrix, second: Matrix) -> Floats:
        return first.block_products(second, self._blocks)


def _bordered(corner: float, side: Floats, inner: Floats) -> Floats:
    """Assemble tr(A V_k A V_l) for each pair of components, from the pairs in which both, one and neither is the
    residual.
    """
    return np.block([[np.array([[corner]]), side[None]], [side[:, None], inner]])


def _largest_factor_first(terms: Sequence[RandomEffect]) -> tuple[list[RandomEffect], Indices]:
    """Put the terms of the factor with most groups first, and list each of its groups' columns in Z.

    No two of those groups share an observation, so they are solved one by one.
    """
    largest = max((term.groups for term in terms), key=lambda groups: len(np.unique(groups)))
    own = [term for term in terms if np.array_equal(term.groups, largest)]
    others = [term for term in terms if not np.array_equal(term.groups, largest)]
    return [*own, *others], np.arange(len(own) * len(np.unique(largest))).reshape(len(own), -1).T


def _indicators(term: RandomEffect) -> sparse.csr_array:
    _, columns = np.unique(term.groups, return_inverse=True)
    values = np.ones(len(columns)) if term.covariate is None else term.covariate
    return sparse.csr_array((values, (np.arange(len(columns)), columns)))
