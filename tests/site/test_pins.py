import pytest

from tests.platforms import SUPPORTED, pins


@pytest.mark.parametrize("target", SUPPORTED, ids=" ".join)
def test_the_markers_leave_each_package_exactly_one_pin(target):
    names = [pin.name for pin in pins(*target)]
    assert sorted(names) == sorted({pin.name for pin in pins(*SUPPORTED[0])})
