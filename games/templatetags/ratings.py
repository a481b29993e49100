from django import template

register = template.Library()


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−")
