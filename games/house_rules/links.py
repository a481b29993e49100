"""House rules as an address. It holds the rules themselves, so nothing is stored for it."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.names import clean_name
from games.models import HouseRules
from games.tables.forms import PLAYER_COUNTS, RulesForm
from games.words.rule_words import as_fields, rules_name
from rules_engine import BadRecord, Rules, record
from rules_engine.scoring import MATCH_LENGTHS

# Mail and chat apps add these to the links that pass through them.
_TRACKERS = ("openExternalBrowser", "utm_", "fbclid", "gclid", "igsh", "mc_", "ref")


@dataclass(frozen=True)
class Link:
    rules: Rules
    length: int = 1
    name: str = ""
    players: int = 0  # 0 leaves it to whoever opens the link

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        """Raises ValidationError, which names what is wrong."""
        given = {key: query[key] for key in query if not key.startswith(_TRACKERS)}
        name, length = str(given.pop("name", "")), str(given.pop("length", "1"))
        if length not in map(str, MATCH_LENGTHS):
            raise ValidationError(_("A match is 1, 3, 5 or 7 games."))
        players = str(given.pop("players", "0"))
        if players not in ("0", *(text for _count, text in PLAYER_COUNTS)):
            raise ValidationError(_("Sevens is for 2 to 6 players."))
        try:
            rules = record.read_rules(given)
        except BadRecord as error:
            text = _("This link can’t be used: %(reason)s.")
            raise ValidationError(text % {"reason": error.translated(_)}) from None
        return cls(rules, int(length), name and clean_name(name), int(players))

    @classmethod
    def of(cls, kept: HouseRules) -> Self:
        return cls(Rules(**kept.rules), kept.length, kept.name, kept.players)

    @property
    def url(self) -> str:
        """It names only what differs from Standard."""
        standard = as_fields(Rules())
        query = {
            key: value for key, value in as_fields(self.rules).items() if value != standard[key]
        }
        query["length"] = str(self.length)
        if self.players:
            query["players"] = str(self.players)
        if self.name:
            query["name"] = self.name
        return f"{reverse('house-rules')}?{urlencode(query)}"

    @property
    def fields(self) -> dict[str, object]:
        """As the forms that start a game take them."""
        players = {"players": self.players} if self.players else {}
        return RulesForm.initial_for(self.rules, self.name) | {"length": self.length} | players

    @property
    def options(self) -> str:
        return urlencode(self.fields)

    @property
    def title(self) -> str:
        if self.name or not self.rules.preset_name:
            return self.name or _("House rules")
        return str(rules_name(self.rules))
