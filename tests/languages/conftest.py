import pytest
from django.test import Client
from django.utils import translation


@pytest.fixture(autouse=True)
def _back_to_english():
    """A test client's request leaves its language active on this thread."""
    yield
    translation.deactivate()


@pytest.fixture
def japanese():
    return Client(headers={"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"})
