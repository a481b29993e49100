import pytest

from rules_engine.bots import referee
from rules_engine.bots.process import end_all


@pytest.fixture(autouse=True)
def _no_bot_outlives_its_test():
    yield
    end_all()
    referee._process.cache_clear()
