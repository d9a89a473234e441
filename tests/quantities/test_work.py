import cProfile
import pstats

import pytest

import numunits as nu


def calls_for(text):
    profile = cProfile.Profile()
    profile.runcall(nu.normalize, text)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("piece", ["五分", "5分", "三石", "1斤2两", "one ", "九千", "1", "\\text{", "$1 ", "`", "("])
def test_calls_grow_in_step_with_a_repeated_piece(piece):
    calls_for(piece * 50)  # fills the memos
    assert calls_for(piece * 200) < 5 * calls_for(piece * 50)
