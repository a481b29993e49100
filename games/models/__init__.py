from games.models.chore import Chore
from games.models.club import Club, ClubGame, ClubResult, Member, ReplacedLink, Standing
from games.models.club_night import ClubNight
from games.models.daily import Attempt, DailyDeal
from games.models.game import Game, Move, Result
from games.models.hard_game import HardGame
from games.models.house_rules import HouseRules
from games.models.match import Match, Progress, Score
from games.models.promotion import Promotion
from games.models.puzzle import Blunder, PuzzleTry
from games.models.rating import Rating
from games.models.review import Review
from games.models.set_deal import Answer
from games.models.table import Announcement, Seat, Table
from games.models.tournament import Entrant, Sitting, Tournament
from games.models.upload import Upload
from games.models.waiter import Waiter
from games.models.week import WeekAttempt, WeekDeal

__all__ = [
    "Announcement",
    "Answer",
    "Attempt",
    "Blunder",
    "Chore",
    "Club",
    "ClubGame",
    "ClubNight",
    "ClubResult",
    "DailyDeal",
    "Entrant",
    "Game",
    "HardGame",
    "HouseRules",
    "Match",
    "Member",
    "Move",
    "Progress",
    "Promotion",
    "PuzzleTry",
    "Rating",
    "ReplacedLink",
    "Result",
    "Review",
    "Score",
    "Seat",
    "Sitting",
    "Standing",
    "Table",
    "Tournament",
    "Upload",
    "Waiter",
    "WeekAttempt",
    "WeekDeal",
]
