import pytest
from django.test import Client


@pytest.fixture
def japanese():
    return Client(headers={"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"})
