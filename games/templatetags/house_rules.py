from django import template

from games.house_rules import keeping
from games.house_rules.links import Link

register = template.Library()


@register.simple_tag(takes_context=True)
def kept_rules(context: template.Context) -> list[Link]:
    user = context["user"]
    return keeping.kept_by(user) if user.is_authenticated else []
