"""Three days of `python -m benchmarks.month`, around the change of the clocks."""

import pytest

from tests.support.month import READERS, Month


@pytest.mark.slow
def test_pushes_all_day_with_kills_break_no_cap_and_no_hour(tmp_path, relay):
    month = Month(tmp_path, None, relay, "2027-03-26")

    month.play(days=3)

    assert month.faults() == []
    assert month.kills > 3 and len(month.mails) > 1.5 * READERS
    assert {"second", "cart", "back_in_stock", "welcome", "picks"} <= {mail.kind for mail in month.mails}
