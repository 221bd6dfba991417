import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import calc
from calc.text.nesting import MOST_LEVELS, check_nesting

awkward = st.lists(st.sampled_from('[]{}"\\é\ud800a'), max_size=8).map("".join)


@given(awkward, awkward, st.booleans())
def test_only_brackets_outside_strings_count(key, text, ascii_only):
    value = text
    for _ in range(MOST_LEVELS // 2):
        value = {key: [text, value]}
    check_nesting(json.dumps(value, ensure_ascii=ascii_only))
    with pytest.raises(RecursionError):
        check_nesting(json.dumps([value], ensure_ascii=ascii_only))


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}"), ('{"bets":[', "]}")])
@pytest.mark.parametrize("times", [MOST_LEVELS // 2, MOST_LEVELS, 900, 100_000])
def test_a_history_of_any_depth_is_refused_in_words(opening, closing, times):
    is_too_deep = times * len(closing) > MOST_LEVELS
    with pytest.raises(calc.OddsError, match="nested" if is_too_deep else "No rounds"):
        calc.check_history(opening * times + "1" + closing * times)
