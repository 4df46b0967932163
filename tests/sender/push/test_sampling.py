from collections import Counter
from datetime import date
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sender.core.voice import Phrases
from sender.push.candidates import Candidate
from sender.push.draw import Sampler, with_distinct_reasons

DAY = date(2027, 3, 1)
DRAWS = 6000


def candidates(*specs):
    return [Candidate(str(n), weight, is_favorite, "", "") for n, (weight, is_favorite) in enumerate(specs)]


def frequencies(sampler, shortlist):
    draws = (tuple(int(pick.item_id) for pick in sampler.sample(str(who), shortlist)) for who in range(DRAWS))
    return {draw: count / DRAWS for draw, count in Counter(draws).items()}


@pytest.mark.parametrize("scale", [1, 1e-300, 1e300])
def test_draws_follow_the_weights_without_replacement(scale):
    weights = [6, 3, 1]
    shortlist = candidates(*((weight * scale, True) for weight in weights))

    expected = {(a, b): weights[a] / 10 * weights[b] / (10 - weights[a]) for a, b in permutations(range(3), 2)}
    assert frequencies(Sampler("seed", DAY, picks=2, favorite_picks=2), shortlist) == pytest.approx(expected, abs=0.02)


def test_a_favorite_that_lost_its_slot_has_a_fair_chance_at_the_free_one():
    shortlist = candidates((1, True), (1, True), (1, False))

    drawn = frequencies(Sampler("seed", DAY, picks=2, favorite_picks=1), shortlist)

    assert drawn == pytest.approx(dict.fromkeys([(0, 1), (0, 2), (1, 0), (1, 2)], 0.25), abs=0.02)


def test_a_later_tier_is_drawn_only_for_what_the_earlier_cannot_fill():
    shortlist = [Candidate("0", 1e-30, True, "", "", tier=1), *(Candidate(n, 1, True, "", "", tier=2) for n in "12")]

    drawn = frequencies(Sampler("seed", DAY, picks=2, favorite_picks=2), shortlist)

    assert drawn == pytest.approx({(0, 1): 0.5, (0, 2): 0.5}, abs=0.02)


def test_the_seed_and_the_day_change_the_sample():
    shortlist = candidates(*[(1, True)] * 24)
    samplers = Sampler("a", DAY, 3, 3), Sampler("b", DAY, 3, 3), Sampler("a", date(2027, 3, 2), 3, 3)

    assert len({tuple(sampler.sample("1", shortlist)) for sampler in samplers}) == 3


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 1e308), st.booleans()), max_size=12),
    st.integers(1, 5),
    st.integers(0, 6),
)
def test_a_sample_is_full_distinct_and_indifferent_to_the_order_of_rows(specs, picks, favorite_picks):
    shortlist = candidates(*specs)
    sampler = Sampler("seed", DAY, picks, favorite_picks)

    sample = sampler.sample("1", shortlist)

    drawable = [each for each in shortlist if each.weight > 0]
    assert len(set(sample)) == len(sample) == min(picks, len(drawable))
    assert set(sample) <= set(drawable)
    owed = min(picks, favorite_picks, sum(each.is_favorite for each in drawable))
    assert all(pick.is_favorite for pick in sample[:owed])
    assert sample == sampler.sample("1", shortlist[::-1])


@settings(derandomize=True, database=None)
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.booleans()), max_size=12), st.integers(0, 3))
def test_a_mail_shows_each_title_once_and_as_many_as_it_can(items, favorite_picks):
    titles = {str(number): title for number, (title, _) in enumerate(items)}
    shortlist = candidates(*((1, is_favorite) for _, is_favorite in items))
    shown = [
        titles[pick.item_id]
        for pick in Sampler("seed", DAY, 3, favorite_picks, lambda item: {titles[item]}).sample("", shortlist)
    ]
    assert len(shown) == len(set(shown)) == min(3, len(set(titles.values())))


def test_leading_items_go_first_and_leave_the_favorite_its_slot():
    due, again, favorite, other = candidates((1e-9, False), (1e-9, False), (1e-9, True), (1, False))
    shortlist = [other, favorite, again._replace(tier=1), due._replace(tier=0)]
    for favorite_picks in 1, 3:
        assert [pick.item_id for pick in Sampler("seed", DAY, 3, favorite_picks).sample("", shortlist)] == list("012")


WORDINGS = {
    "similar": ["For {title}", "Near {title}", "By {title} in {category}"],
    "trending": ["Selling", "In demand"],
    "cart": ["In your cart"],
    "other": ["Worth a look"],
}
PHRASES = Phrases(
    {"language": "en", "phrase": f"reason_{kind}{suffix}", "text": text}
    for kind, texts in WORDINGS.items()
    for suffix, text in zip(["", "_2", "_3"], texts, strict=False)
)


def reasons(*picks):
    """Of picks that are a kind of reason, what it names and a tier."""
    mail = [
        Candidate("1", 1, False, kind, WORDINGS[kind][0].replace("{title}", name or ""), tier, None, name)
        for kind, name, tier in picks
    ]
    return [pick.reason for pick in with_distinct_reasons(mail, PHRASES, "en")]


def test_a_reason_that_the_mail_has_given_takes_another_wording_as_long_as_one_is_true():
    tea, trending, cart = ("similar", "Tea {x}", 2), ("trending", None, 2), ("cart", None, 0)
    assert reasons(tea, ("similar", "Mug", 2), tea, tea) == ["For Tea {x}", "For Mug", "Near Tea {x}", "Worth a look"]
    assert reasons(*[trending] * 4) == ["Selling", "In demand", "Worth a look", ""]
    assert reasons(cart, cart) == ["In your cart", ""]


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sampled_from([*WORDINGS]), st.sampled_from(["A", "B"]), st.integers(0, 5)), max_size=12))
def test_no_sentence_stands_twice_in_a_mail(picks):
    said = [reason for reason in reasons(*picks) if reason]
    assert len(said) == len(set(said)) >= len({kind for kind, *_ in picks})
