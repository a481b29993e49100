"""Cards and places in templates."""

from collections.abc import Iterable

from django import template

from games import words
from games.words import rule_words
from games.words.scoring_words import SCORING_WORDS
from rules_engine import JOKER

register = template.Library()
register.filter("spoken", words.spoken)
register.filter("ordinal", words.ordinal)
register.filter("is_joker", lambda card: card == JOKER)
register.filter("unit", lambda scoring: SCORING_WORDS[scoring].unit)
register.filter("rules_name", rule_words.rules_name)


@register.filter
def listed(names: Iterable[str]) -> str:
    return words.listed(map(words.isolated, names))
