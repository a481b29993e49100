"""Cards and places in templates."""

from django import template

from games import words

register = template.Library()
register.filter("spoken", words.spoken)
register.filter("ordinal", words.ordinal)
