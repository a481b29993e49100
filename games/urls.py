from django.urls import include, path

# Patterns are tried in order, and most requests are moves.
FOLDERS = [
    "live",
    "home",
    "history",
    "daily",
    "ranks",
    "puzzles",
    "coach",
    "replays",
    "friends",
    "memberships",
    "lesson",
    "ratings",
    "house_rules",
    "online",
    "companions",
    "clubs",
    "club_night",
    "weekly",
    "tournaments",
]

urlpatterns = [path("", include(f"games.{folder}.urls")) for folder in FOLDERS]
