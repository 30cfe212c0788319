"""The mixed models of a study in which subjects revise sentences."""

import numpy as np
from numpy.typing import NDArray

from revision.statistics.matrices import Indices
from revision.statistics.mixed import Model, RandomEffect

# Assumed ratios to the residual variance. In a balanced design they barely matter, and otherwise only for precision.
SUBJECT, SENTENCE, SLOPE = 0.1, 0.5, 0.05


def mean_model(subjects: Indices, sentences: Indices) -> Model:
    """Build the model `outcome ~ 1 + (1 | subject) + (1 | sentence)`."""
    return Model(np.ones((len(subjects), 1)), [RandomEffect(subjects, SUBJECT), RandomEffect(sentences, SENTENCE)])


def difference_model(subjects: Indices, sentences: Indices, is_second: NDArray[np.bool_]) -> Model:
    """Build the model `outcome ~ condition + (condition || subject) + (condition || sentence)`.

    A slope is left out where no subject, or no sentence, meets both conditions.
    """
    condition = np.where(is_second, 0.5, -0.5)
    terms = [RandomEffect(subjects, SUBJECT), RandomEffect(sentences, SENTENCE)]
    terms += [
        RandomEffect(groups, SLOPE, condition)
        for groups in (subjects, sentences)
        if np.intersect1d(groups[is_second], groups[~is_second]).size
    ]
    return Model(np.column_stack([np.ones(len(condition)), condition]), terms)
