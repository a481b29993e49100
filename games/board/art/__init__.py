"""Draws the deck, the suits' font and the site's icons: `python -m games.board.art`."""
