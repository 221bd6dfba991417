"""Distributions, and Bayes' rule."""

import copy
import pickle
from fractions import Fraction

import pytest

from calc import OddsError, Rules
from calc.chance.bayes import bayes
from calc.chance.distribution import Distribution
from calc.chance.space import Space

DIE = Distribution.from_weights({3: 2, 1: 1, 2: 1, 0: 0}, "Roll")


def test_it_stands_in_for_a_dict():
    assert dict(DIE) == DIE == {0: 0, 1: 0.25, 2: 0.25, 3: 0.5}
    assert list(reversed(DIE)) == [0, 2, 1, 3]
    for twin in (copy.copy(DIE), copy.deepcopy(DIE), pickle.loads(pickle.dumps(DIE))):
        assert (twin, twin.name) == (DIE, "Roll")
    assert DIE.records()[0] == {"Roll": 3, "Chance": 0.5}


def test_statistics():
    assert (DIE.mean, DIE.variance) == (Fraction(9, 4), Fraction(11, 16))
    assert DIE.standard_deviation == pytest.approx(11**0.5 / 4)
    assert [DIE.percentile(level) for level in (0, 0.25, "26%", 0.5, 1)] == [1, 1, 2, 2, 3]
    assert Distribution(dict.fromkeys(range(10), 0.1)).percentile(0.8) == 7
    assert DIE.P(lambda roll: roll > 1) == Fraction(3, 4)


def test_which_game_am_i_in():
    spaces = {mines: Space(Rules(4, 4, mines, ["101"])) for mines in (3, 4, 5)}
    prior = dict.fromkeys(spaces, 1)
    update = bayes(prior, {m: space.P("A1 B1 C1 safe") for m, space in spaces.items()})
    assert [round(float(p), 3) for p in update.posterior.values()] == [0.431, 0.326, 0.244]
    assert update.evidence == (Fraction(226, 456) + Fraction(457, 1220) + Fraction(651, 2320)) / 3
    first = bayes(prior, {m: space.P("A1 safe") for m, space in spaces.items()})
    rest = {m: space.P("B1 C1 safe given A1 safe") for m, space in spaces.items()}
    assert bayes(first.posterior, rest).posterior == update.posterior


def test_the_detector():
    update = bayes({"<b>mine": 85, "safe": 371}, {"safe": "10%", "<b>mine": 0.9})
    assert update.records(exact=True)[0]["Posterior"] == Fraction(765, 1136)
    assert "<b>" not in update._repr_html_()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: DIE.update({1: 1}), "never changes"),
        (lambda: DIE.percentile(95), "95%"),
        (lambda: Distribution({"a": 1}).mean, "'a' is not a number"),
        (lambda: Distribution({1: float("nan")}), "from 0 to 1"),
        (lambda: bayes({1: 1, 2: 1}, {1: 1}), "2 has no likelihood"),
        (lambda: bayes({1: 1}, {1: 1, 2: 1}), "2 has no prior"),
        (lambda: bayes({1: -1, 2: 2}, {1: 1, 2: 1}), "0 or more"),
        (lambda: bayes({1: 1}, {1: 90}), "from 0 to 1"),
        (lambda: bayes({1: 1, 2: 0}, {1: 0, 2: 1}), "impossible"),
        (lambda: bayes({}, {}), "No weight"),
        (lambda: bayes([1], [1]), "Pass a dict"),
    ],
)
def test_refusals(slip, cause):
    with pytest.raises(OddsError, match=cause):
        slip()
