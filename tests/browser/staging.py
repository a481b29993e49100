"""Seats a browser at a chosen position on a real server."""

from accounts.identity import GUEST_COOKIE, guest_identity
from tests.positions import as_text


def stage(player, server, game):
    cookies = {cookie["name"]: cookie["value"] for cookie in player.page.context.cookies()}
    assert GUEST_COOKIE in cookies
    key = server.run(f"""
        from accounts.models import Player
        from games.tables import actions, opening
        from rules_engine import Rules
        from tests.positions import put_on_table
        me = Player.objects.get_or_create(identity={guest_identity(cookies)!r})[0]
        key = opening.start_solo(me, Rules(**{game.rules.as_dict()}), players={game.players})
        put_on_table(key, *{as_text(game)})
        print(key)
    """)
    player.page.goto(f"/table/{key}/")
    return player
