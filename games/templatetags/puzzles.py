from django import template

from games.puzzles import ladder

register = template.Library()
register.filter("has_puzzles", ladder.has_puzzles)
