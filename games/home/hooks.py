"""The home page's live part, and what it adds to a result: a suggestion for the next game."""

from games.home import company
from games.home.solo import Solo
from games.live import pages, panels

pages.kinds["home"] = pages.Page(company.draw)
# The record is not at hand while a table is drawn, so the panel asks for its content.
panels.add("home", "result_note", Solo.is_at)
