from importlib import import_module

from django.apps import AppConfig

# Each one's `hooks` module connects it to the core. Panels in one place are drawn in this order.
FEATURES = [
    "memberships",
    "ratings",
    "house_rules",
    "lesson",
    "friends",
    "replays",
    "coach",
    "companions",
    "set_deals",
    "puzzles",
    "daily",
    "ranks",
    "online",
    "clubs",
    "club_night",
    "weekly",
    "tournaments",
    "home",
    "owners",
]


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.live.viewers")  # with all of the core that listens for changes
        for feature in FEATURES:
            import_module(f"games.{feature}.hooks")
