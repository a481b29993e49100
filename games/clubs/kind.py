from django.urls import reverse

from games.clubs import facts
from games.clubs.group import ClubGroup
from games.memberships.groups import GroupTable


class ClubTable(GroupTable):
    name, group, has_company = facts.CLUB, ClubGroup, True

    def continue_url(self, key: str) -> str:
        return reverse("club-continue", args=[key])
