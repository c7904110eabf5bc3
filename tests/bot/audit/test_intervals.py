import pytest

from bot.audit.intervals import Figure, correlation, kappa, mean, sign_test


def rate(hits, n):
    return mean((unit, unit < hits) for unit in range(n))


@pytest.mark.parametrize(
    ("hits", "n", "low", "high"),
    [(0, 10, 0, 0.3085), (10, 10, 0.6915, 1), (5, 10, 0.1871, 0.8129), (1, 1, 0.025, 1)],
)
def test_independent_debates_get_the_clopper_pearson_interval(hits, n, low, high):
    figure = rate(hits, n)
    assert (figure.value, figure.n) == (hits / n, n)
    assert (figure.low, figure.high) == pytest.approx((low, high), abs=0.008)
    assert figure == rate(hits, n)


def test_copies_within_a_topic_add_no_certainty():
    copies = mean((topic, topic < 5) for topic in range(10) for _ in range(12))
    assert (copies.low, copies.high) == pytest.approx((rate(5, 10).low, rate(5, 10).high))
    assert copies.n == 120


def test_nothing_measured_is_no_figure():
    assert mean([]) == kappa([]) == correlation([]) == Figure()
    assert kappa([(n, 1, 1) for n in range(5)]) == Figure(n=5)
    assert correlation([(0, False, True), (1, False, False)]) == Figure(n=2)


def test_kappa_and_phi_match_a_table_worked_by_arithmetic():
    table = [(1, 1)] * 20 + [(1, 2)] * 5 + [(2, 1)] * 10 + [(2, 2)] * 15
    figure = kappa([(n, *labels) for n, labels in enumerate(table)])
    assert figure.value == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert 0.05 < figure.low < 0.2 < 0.6 < figure.high < 0.7
    phi = correlation((n, a == 1, b == 1) for n, (a, b) in enumerate(table))
    assert phi.value == pytest.approx(250 / (25 * 25 * 30 * 20) ** 0.5)


def test_perfect_agreement_on_a_few_debates_is_not_certain():
    figure = kappa([(n, n % 2 + 1, n % 2 + 1) for n in range(6)])
    assert (figure.value, figure.high) == (1, 1)
    assert figure.low < 0.3


def test_the_sign_test_counts_only_pairs_that_differ():
    assert sign_test([(True, False)] * 8 + [(True, True)] * 50) == 1 / 256
    assert sign_test([(True, False)] * 3 + [(False, True)]) == 5 / 16
    assert sign_test([(False, False)] * 9) == 1
