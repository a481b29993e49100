"""Keeps every module and name of an earlier release importable from where it was."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


def _each(old: str, new: str, names: str) -> dict[str, list[str]]:
    return {old.format(name): [new.format(name)] for name in names.split()}


# Maps an old module to the modules that have its names now, or an old name to its new one.
MOVED: dict[str, list[str] | str] = {
    **_each("games.{}", "games.sharing.{}", "background"),
    **_each("games.{}", "games.live.{}", "broadcast duties presence reactions runner startup"),
    **_each("games.{}", "games.coach.{}", "coach_words hints review_queue reviews"),
    **_each("games.{}", "games.friends.{}", "invite waiting_room"),
    **_each("games.{}", "games.tables.{}", "matches play refusals seating"),
    **_each("games.{}", "games.owners.{}", "ownership personal_data"),
    **_each(
        "games.presenters.{}", "games.board.{}", "fragments hand layout log open_hands result seats"
    ),
    **_each("games.presenters.{}", "games.live.{}", "people"),
    **_each("games.presenters.{}", "games.replays.{}", "preview"),
    **_each("games.{}", "games.words.{}", "rule_words"),
    **_each("games.urls.{}", "games.{}.urls", "daily history"),
    **_each("games.views.{}", "games.{}.views", "coach daily friends history home lesson"),
    **_each("games.views.{}", "games.live.{}", "names"),
    "games.consumers": ["games.live.consumers", "games.live.sockets"],
    "games.forms": ["games.tables.forms", "games.home.forms", "games.friends.forms"],
    "games.lesson": ["games.lesson.script"],
    "games.limits": ["games.sharing.limits", "accounts.limits", "sevens_site.route_limits"],
    "games.sharing.limits": ["accounts.limits"],
    "games.live.consumers": ["games.live.sockets"],
    "games.live.chores": ["games.live.scheduler"],
    "games.live.page_socket": [],
    "games.clubs.presenter": ["games.clubs.facts"],
    "games.clubs.scores": ["games.clubs.facts"],
    "games.home.company": ["games.friends.listing"],
    "games.tournaments.rounds": ["games.tournaments.dealing"],
    "games.live.gates": ["games.live.admission"],
    "games.clubs.membership": ["games.clubs.group"],
    "games.tournaments.entering": ["games.tournaments.group"],
    "games.tables.snapshot": [],
    "games.daily.hooks": ["games.replays.finding"],
    "games.lobby": ["games.tables.actions", "games.tables.opening"],
    "games.practice": ["games.coach.practice", "games.lesson.opening"],
    "games.presenters": [],
    "games.presenters.daily": ["games.daily.presenter"],
    "games.presenters.rating_chart": ["games.ratings.chart"],
    "games.presenters.record_charts": ["games.board.charts"],
    "games.presenters.replay": ["games.replays.presenter"],
    "games.presenters.review": ["games.coach.remarks"],
    "games.presenters.review_graph": ["games.coach.graph"],
    "games.presenters.table": ["games.live.presenter"],
    "games.snapshot": ["games.tables.snapshot", "games.ratings.lapses"],
    "games.tables": ["games.tables.events", "games.tables.loading"],
    "games.urls.replay": ["games.replays.urls"],
    "games.urls.table": ["games.live.urls"],
    "games.views": [],
    "games.views.actions": ["games.live.replies"],
    "games.views.hint": ["games.coach.views"],
    "games.views.leaderboard": ["games.ratings.views"],
    "games.views.replay": ["games.replays.views"],
    "games.views.replay_access": ["games.replays.access"],
    "games.views.replay_upload": ["games.replays.upload"],
    "games.views.table": ["games.live.views"],
    "games.urls": [],
    "games.management.commands.tidy": ["games.owners.tidying"],
    "games.presenters.fragments:gettext": "django.utils.translation:gettext",
    "games.presenters.fragments:language": "django.utils.translation:get_language",
    "games.background:moves_pool": "games.sharing.background:_moves_pool",
    "games.forms:MatchForm": "games.ratings.forms:RatedForm",
    "games.views.home:LISTED_SHOWN": "games.friends.listing:LISTED_SHOWN",
    "games.practice:STAND_IN": "games.coach.practice:RIVAL_LEVEL",
    "games.presenters.replay:LONGEST_NAME": "games.replays.finding:LONGEST_UPLOADED_NAME",
    "games.runner:table_changed": "games.live.broadcast:table_changed",
    "games.live.chores:keep_doing": "games.live.scheduler:start",
    "games.live.page_socket:REST_SECONDS": "games.live.viewers:URGENT_REST",
    "games.tables.snapshot:Bar": "games.tables.snapshot:Outsider",
    "games.refusals:Refused": "games.tables.refusals:NotPossible",
}


def _look_up(module: str, name: str) -> Any:
    if renamed := MOVED.get(f"{module}:{name}"):
        return resolve_name(str(renamed))
    for home in map(import_module, () if name.startswith("__") else MOVED[module]):
        if hasattr(home, name):
            return getattr(home, name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _Finder:
    """Gives each module in MOVED a `__getattr__`, and makes up those that are gone."""

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        real = PathFinder.find_spec(name, path)
        origin = real.origin if real else None
        spec = real if real and origin else ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(name, origin or "")
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        vars(module).setdefault("__path__", [])  # so that it can have old submodules
        vars(module)["__getattr__"] = lambda name: _look_up(self.name, name)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
