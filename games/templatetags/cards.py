"""Cards and places in templates."""

from django import template

from games import words
from games.words import rule_words
from rules_engine import JOKER

register = template.Library()
register.filter("spoken", words.spoken)
register.filter("ordinal", words.ordinal)
register.filter("is_joker", lambda card: card == JOKER)
register.filter("rules_name", rule_words.rules_name)
