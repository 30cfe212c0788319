"""Published examples, and a second library's answer to the same question."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from revision.statistics import effects
from revision.statistics.agreement import ordinal_alpha
from revision.statistics.designs import difference_model
from revision.statistics.effects import Observation
from revision.statistics.estimates import Effect, Estimate, Prediction, share
from revision.statistics.mixed import Model, RandomEffect
from revision.statistics.prediction import Case, prediction
from revision.statistics.simulation import latin_square


@pytest.mark.parametrize(
    ("successes", "n", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilsons_interval_is_newcombes_of_1998(successes, n, interval):
    found = share(successes, n)
    assert (found.low, found.high) == approx(interval, abs=5e-5)
    assert (found.low, found.high) == approx(tuple(stats.binomtest(successes, n).proportion_ci(method="wilson")))


def test_alpha_is_krippendorffs_of_2011():
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    found = ordinal_alpha([list(map(int, unit)) for unit in units])
    assert (found.value, found.n) == (approx(0.815, abs=5e-4), 11)
    assert (found.value, found.low, found.high) == approx((0.815388, 0.449301, 1.0), abs=1e-6)


@pytest.mark.parametrize(
    ("units", "alpha"),
    [
        ("12 21 11 22 12", -0.08),
        ("55 45 11 13 333 2451", 0.523924),
        ("15 51 15", -0.666667),
        ("11 22 555", 1.0),
        ("1122334 77 27 1", 0.297258),
    ],
)
def test_alpha_is_what_the_krippendorff_package_gave(monkeypatch, units, alpha):
    monkeypatch.setattr("revision.statistics.bootstrap.LEAST_CLUSTERS", 1)
    assert ordinal_alpha([list(map(int, unit)) for unit in units.split()]).value == approx(alpha, abs=1e-6)


def test_the_area_under_the_curve_is_hanley_and_mcneils_of_1982():
    ratings = [np.repeat(range(5), counts) for counts in ([33, 6, 6, 11, 2], [3, 2, 2, 11, 33])]
    rated = [(score, truth) for truth, scores in enumerate(ratings) for score in scores]
    found = prediction([Case(number, score, truth, truth) for number, (score, truth) in enumerate(rated)], 0.5)
    assert found.auc.value == approx(0.893, abs=5e-4)
    assert found.auc.value == approx(stats.mannwhitneyu(*reversed(ratings)).statistic / (58 * 51))
    assert found.auc.high - found.auc.low == approx(2 * 1.96 * 0.032, abs=0.015)
    assert (found.suggested.threshold, found.suggested.caught, found.suggested.false_alarms) == approx(
        (2.5, 45 / 58, 7 / 51)
    )
    assert (found.in_use.caught, found.in_use.false_alarms) == approx((33 / 58, 3 / 51))


def test_the_paired_test_is_students_on_his_sleep_data():
    changes = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]
    found, peer = effects.paired(changes), stats.ttest_1samp(changes, 0)
    assert (found.value, found.p) == approx((1.58, 0.002833), abs=1e-6)
    assert (found.p, found.low, found.high) == approx((peer.pvalue, *peer.confidence_interval()))


def test_a_crossed_mean_has_the_error_that_shrout_and_fleisss_mean_squares_give():
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    targets, judges, residual = 11.24, 32.49, 1.02
    total = targets + judges - residual
    df = total**2 / (targets**2 / 5 + judges**2 / 3 + residual**2 / 15)
    found = effects.mean([Observation(j, t, value) for t, row in enumerate(table) for j, value in enumerate(row)])
    assert (found.value, found.df) == approx((np.mean(table), df), rel=1e-3)
    assert found.high - found.value == approx(stats.t.isf(0.025, df) * (total / 24) ** 0.5, rel=1e-3)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("within", [True, False])
def test_the_mixed_model_agrees_with_statsmodels_reml(within):
    mixed = pytest.importorskip("statsmodels.regression.mixed_linear_model")
    random = np.random.default_rng(1)
    subject, sentence, condition = (column[5:] for column in latin_square(10, 12, 2, within))  # a little unbalanced
    x = condition - 0.5
    blocks = [np.eye(10)[subject], np.eye(12)[sentence], np.eye(12)[sentence] * x[:, None]]
    blocks += [np.eye(10)[subject] * x[:, None]] * within
    y = x + random.normal(size=len(x)) + sum(block @ random.normal(size=block.shape[1]) for block in blocks)
    names = [[list(map(str, range(block.shape[1])))] for block in blocks]
    components = mixed.VCSpec(list("abcd")[: len(blocks)], names, [[block] for block in blocks])
    peer = mixed.MixedLM(y, np.c_[np.ones(len(x)), x], np.zeros(len(x)), exog_vc=components).fit()
    # REML's solution is a fixed point of MINQUE. Our assumed ratios are far from the true ones, yet come near.
    terms = zip([subject, sentence, sentence, subject], peer.vcomp / peer.scale, [None, None, x, x], strict=False)
    at_solution = Model(peer.model.exog, [RandomEffect(*term) for term in terms])
    for model, tolerance in ((at_solution, 0.01), (difference_model(subject, sentence, condition == 1), 0.1)):
        found = model.fit(y[:, None])
        assert found.estimate[0] == approx(peer.fe_params[1], abs=tolerance * peer.bse_fe[1])
        assert found.unbiased_error[0] == approx(peer.bse_fe[1], rel=tolerance)


def test_holm_agrees_with_statsmodels():
    multitest = pytest.importorskip("statsmodels.stats.multitest")
    p_values = [0.01, 0.04, 0.03, 0.7]
    assert effects.holm([*p_values, None]) == approx([*multitest.multipletests(p_values, method="holm")[1], None])


def test_too_little_data_gives_nothing_rather_than_zero():
    one_subject = [Observation("a", sentence, sentence % 2) for sentence in range(20)]
    unvarying = [Observation(subject, sentence, 1) for subject in "abcd" for sentence in range(20)]
    assert share(0, 0) == effects.crossed_share([]) == ordinal_alpha([[3], [4]]) == Estimate()
    assert effects.crossed_share(one_subject) == Estimate(0.5, n=20)
    assert effects.difference([], one_subject).value is None
    assert effects.difference(one_subject, one_subject).p is None
    assert effects.difference(unvarying, unvarying).p is None
    assert effects.crossed_share(unvarying).low == share(20, 20).low
    assert effects.paired([]).value is effects.paired([1, 0]).p is effects.paired([0] * 9).p is None
    assert ordinal_alpha([[3, 3]] * 20).value is None
    assert prediction([]).auc.value is prediction([Case(n, n / 20, 5, 1) for n in range(20)]).auc.value is None


def test_a_measure_that_is_noise_suggests_no_threshold():
    scores = np.random.default_rng(0).random(100)
    found = prediction([Case(number, score, number % 2, number % 2) for number, score in enumerate(scores)])
    assert found.auc.low < 0.5 < found.auc.high
    assert found.suggested is None


def test_a_handful_of_sentences_gives_no_confident_figure():
    four_of_five = [1, 1, 1, 1, 0]
    assert stats.ttest_1samp(four_of_five, 0).pvalue < 0.05 < stats.binomtest(4, 4).pvalue
    assert effects.paired(four_of_five) == Effect(0.8, n=5)
    alike = [Observation(subject, *each) for subject in "abc" for each in enumerate(four_of_five)]
    assert effects.mean(alike).p < 0.05 and effects.crossed_change(alike) == Effect(0.8, n=15)
    assert ordinal_alpha([[1, 1], [5, 5]]) == Estimate(n=2)
    versions = [Case(number % 3, number / 20, number % 2, number % 2) for number in range(20)]
    assert prediction(versions) == Prediction(20, Estimate(n=20))


def test_times_that_never_vary_have_no_interval_whatever_the_rounding():
    for seconds in (3.7, 40, 900):
        same = [Observation(subject, sentence, seconds) for subject in range(4) for sentence in range(6)]
        assert effects.mean(same).low is effects.difference(same[1:12], same[12:]).low is None


@pytest.mark.parametrize(("subjects", "sentences", "within"), [(4, 60, True), (50, 5, False), (7, 8, True)])
def test_absorbing_the_larger_factor_gives_the_textbooks_minque(subjects, sentences, within):
    """Here every matrix has a row and a column for each observation."""
    random = np.random.default_rng(2)
    kept = random.random(subjects * sentences) > 0.2
    subject, sentence, condition = (column[kept] for column in latin_square(subjects, sentences, 2, within))
    x = np.c_[np.ones(len(condition)), condition - 0.5]
    terms = [
        RandomEffect(subject, 0.1),
        RandomEffect(sentence, 0.5),
        RandomEffect(sentence, 0.2, x[:, 1]),
        RandomEffect(subject, 0.3, x[:, 1]),
    ]
    terms = terms[: 3 + within]
    zs = [np.eye(60)[term.groups] * (1 if term.covariate is None else x[:, 1:]) for term in terms]
    y = random.normal(size=len(x)) + sum(z @ random.normal(0, 3, 60) for z in zs)

    parts = np.array([np.eye(len(x)), *(z @ z.T for z in zs)])
    assumed = np.linalg.inv(np.tensordot([1, *(term.ratio for term in terms)], parts, 1))
    weights = np.linalg.solve(x.T @ assumed @ x, x.T @ assumed)
    projection = assumed - assumed @ x @ weights
    forms = projection @ parts @ projection
    traces, loadings = np.tensordot(forms, parts, ([1, 2], [1, 2])), parts @ weights[1] @ weights[1]
    components = np.linalg.solve(traces, forms @ y @ y)
    assert (components > 0).all(), "none must be raised to zero"
    spread = np.tensordot(np.linalg.solve(traces, loadings), forms, 1) @ np.tensordot(components, parts, 1)
    variance = loadings @ components

    found = Model(x, terms).fit(y[:, None])
    assert np.ravel(found) == approx([weights[1] @ y, *[variance**0.5] * 2, variance**2 / np.trace(spread @ spread)])
