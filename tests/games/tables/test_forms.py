"""Which options the form and the rules dialog show."""

import random
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.models import Result
from games.words.rule_words import MOOT_IF, PRESET_WORDS, in_force
from rules_engine import Rules
from rules_engine.rules import ALL_OPTIONS
from tests.tables import soup


@pytest.mark.django_db
def test_each_case_that_hides_something_has_its_selector(client):
    parts = soup(client.get("/")).select("[data-unless]")
    cases = {case for part in parts for case in part["data-unless"].split()}
    css = Path(finders.find("css/site.css")).read_text()
    assert cases == set(re.findall(r'data-unless~="(.+?)"', css))


def test_an_option_that_is_overruled_is_hidden():
    rng = random.Random(1)
    for _ in range(2000):
        chosen = {name: rng.choice(values) for name, values in ALL_OPTIONS.items()}
        chosen["scoring"] = rng.choice(["places", "chips", "pips"])  # all that the form offers
        rules = Rules.fitting(chosen)
        cases = {f"{name}={value}".lower() for name, value in chosen.items()}
        for name, value in chosen.items():
            assert getattr(rules, name) == value or cases & set(MOOT_IF[name])


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        (
            "pai_qi",
            "You cover a card | Played on your turn | Whoever was dealt the ♠7 | Low, below the 2"
            " | Not allowed: play if you can"
            " | The cards that you cover count against you. The lowest total wins.",
        ),
        (
            "sjuan",
            "You are given a card | The 6 or the 8 | Earns another play | Played on your turn"
            " | Whoever was dealt the ♥7 | Low, below the 2 | Not allowed: play if you can"
            " | Points for places | When one player is left",
        ),
    ],
)
def test_the_dialog_lists_only_what_matters(preset, settings):
    assert [str(text) for _label, text in in_force(Rules.preset(preset))] == settings.split(" | ")


def test_every_preset_fits_its_column():
    assert max(map(len, PRESET_WORDS)) <= Result._meta.get_field("preset").max_length
