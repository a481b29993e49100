"""Stepping through a finished game, played here or uploaded."""

from games.replays.finding import Participant, Replay, find, store

__all__ = ["Participant", "Replay", "find", "store"]
