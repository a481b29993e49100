from typing import Any

from django import template

from games.club_night.times import next_one
from games.models import Club, ClubNight, Member

register = template.Library()


@register.inclusion_tag("club_night/next.html")
def club_night(club: Club, member: Member) -> dict[str, Any]:
    night = ClubNight.objects.filter(club=club, is_on=True).first()
    return {"key": club.key, "moment": night and next_one(night), "is_owner": member.is_owner}
