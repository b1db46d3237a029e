import pytest

import pqalib


def test_a_warning_points_at_the_users_own_line():
    cases = pqalib.load_cases("starter_mcq", limit=2)
    with pytest.warns(pqalib.PqalibWarning, match="have no score") as caught:
        pqalib.evaluate(cases, lambda case: 1 / 0)
    assert [warning.filename for warning in caught] == [__file__]
