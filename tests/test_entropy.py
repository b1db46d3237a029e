import numpy as np
import pytest
import scipy.stats

from pqalib import InputError
from pqalib.entropy import (
    RULES,
    entropy,
    expected_entropy,
    information_gain,
    marginal_entropy,
    posterior,
    select_question,
)

PRIOR = [0.5, 0.3, 0.2]
WORKED = [
    ([[0.5, 0.5, 0.5], [0.5, 0.5, 0.5]], 1.485475, 1.485475),
    ([[0.6, 0.4, 0.5], [0.4, 0.6, 0.5]], 1.485475, 1.463390),
    ([[0.95, 0.05, 0.1], [0.05, 0.95, 0.9]], 1.485475, 0.808681),
    ([[0.9, 0.1, 0.1], [0.6, 0.1, 0.1]], 0.636789, 1.478176),
]
TABLES = [table for table, _, _ in WORKED]


def sparse_problems(seed):
    """200 priors and likelihoods, a third of whose cells are zero."""
    random = np.random.default_rng(seed)
    diseases, responses = random.integers(1, 9), random.integers(1, 6)
    priors = random.random((200, diseases)) * (random.random((200, diseases)) > 0.3)
    priors[:, 0] += 1e-6
    shape = (200, responses, diseases)
    return priors, random.random(shape) * (random.random(shape) > 0.3)


@pytest.mark.parametrize(("table", "printed", "expected"), WORKED)
def test_worked_values(table, printed, expected):
    assert entropy(PRIOR) == pytest.approx(1.485475, abs=1e-6)
    assert marginal_entropy(PRIOR, table) == pytest.approx(printed, abs=1e-6)
    assert expected_entropy(PRIOR, table) == pytest.approx(expected, abs=1e-6)
    assert information_gain(PRIOR, table) == pytest.approx(1.485475 - expected, abs=2e-6)
    assert isinstance(expected_entropy(PRIOR, table), float)


def test_posterior_of_one_answer_or_of_each():
    assert posterior(PRIOR, [0.6, 0.4, 0.5]) == pytest.approx(np.array([30, 12, 10]) / 52)
    rows = posterior(PRIOR, TABLES[1])
    assert rows == pytest.approx(np.array([[30, 12, 10], [20, 18, 10]]) / [[52], [48]])


def test_zeros():
    assert str(entropy([1, 0, 0])) == "0.0"
    assert expected_entropy([0.5, 0.5], [[1, 0], [0, 1], [0, 0]]) == 0
    assert posterior([0.5, 0.5, 0], [0, 0, 1]).tolist() == [0.5, 0.5, 0]
    assert marginal_entropy(PRIOR, np.zeros((2, 3))) == pytest.approx(entropy(PRIOR))
    uniform = expected_entropy([0.5, 0.5], [[1, 0.5], [0, 0.5]])
    assert expected_entropy([0.5, 0.5], [[1, 0], [0, 0]]) == uniform
    assert posterior([1, 1e-200], [0, 1e-200]).tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(10))
def test_properties(seed):
    priors, tables = sparse_problems(seed)
    before = entropy(priors)
    assert before == pytest.approx(scipy.stats.entropy(priors, base=2, axis=-1))
    gain = before - expected_entropy(priors, tables)
    assert (gain > -1e-12).all()
    assert (gain < np.minimum(before, np.log2(tables.shape[1])) + 1e-12).all()
    assert (information_gain(priors, tables) >= 0).all()
    normalised = (tables + 1e-9) / (tables + 1e-9).sum(axis=1, keepdims=True)
    assert marginal_entropy(priors, normalised) == pytest.approx(before)
    # Information is mutual: H(D) - H(D | R) = H(R) - H(R | D).
    shares = priors / priors.sum(axis=1, keepdims=True)
    responses = entropy(np.einsum("nrd,nd->nr", normalised, shares))
    noise = (entropy(normalised.swapaxes(1, 2)) * shares).sum(axis=1)
    assert information_gain(priors, normalised) == pytest.approx(responses - noise, abs=1e-9)


@pytest.mark.parametrize("measure", [expected_entropy, marginal_entropy, information_gain])
def test_leading_axes_broadcast(measure):
    priors = np.array([PRIOR, [0.1, 0.1, 0.8]])
    one_by_one = [[measure(prior, table) for table in TABLES] for prior in priors]
    assert measure(priors[:, None], TABLES) == pytest.approx(np.array(one_by_one))


@pytest.mark.parametrize("measure", [posterior, expected_entropy, marginal_entropy])
@pytest.mark.parametrize(
    ("prior", "table", "message"),
    [
        ([0.5, -0.3, 0.2], TABLES[0], r"-0.3 at \[1\]"),
        ([0.5, np.nan, 0.2], TABLES[0], "nan"),
        (PRIOR, [[0.5, 0.5, np.inf]], "inf"),
        (PRIOR, [[0.5, None, 1]], "nan"),
        (PRIOR, [[0.5, 0.5, -1]], "likelihood holds -1"),
        ([0, 0, 0], TABLES[0], "all zeros"),
        ([], TABLES[0], "one number per disease"),
        (PRIOR, np.transpose(TABLES[0]), "does not fit"),
        (PRIOR, [[0.5], [0.5]], "does not fit"),
        ([PRIOR] * 5, TABLES, "does not fit"),
        (PRIOR, [[1, 1, 1], [1]], "equal length"),
    ],
)
def test_bad_input(measure, prior, table, message):
    with pytest.raises(InputError, match=message):
        measure(prior, table)


def test_selection_by_each_rule():
    assert select_question(PRIOR, TABLES) == select_question(PRIOR, np.array(TABLES)) == 2
    assert select_question(PRIOR, TABLES, "printed") == 3
    assert select_question(PRIOR, [*TABLES, np.eye(3)]) == 4

    def draws(random):
        return [select_question(PRIOR, TABLES, "random", random) for _ in range(40)]

    assert draws(np.random.default_rng(0)) == draws(np.random.default_rng(0))
    assert set(draws(np.random.default_rng(0))) == {0, 1, 2, 3}


def test_rounding_does_not_break_the_printed_rules_tie():
    random = np.random.default_rng(0)
    prior, tables = random.random(7), random.dirichlet(np.ones(5), (50, 7)).swapaxes(1, 2)
    assert np.ptp(marginal_entropy(prior, tables)) > 0
    assert select_question(prior, tables, "printed") == 0


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("tables", [[], TABLES[0], np.array(TABLES[0]), [[[1, -1, 1]]], None])
def test_selection_refuses_bad_tables(rule, tables):
    with pytest.raises(InputError):
        select_question(PRIOR, tables, rule)


def test_unknown_rule():
    with pytest.raises(InputError, match="'expected'"):
        select_question(PRIOR, TABLES, "expectd")
