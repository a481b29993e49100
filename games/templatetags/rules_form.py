"""The long parts of the rules form, kept by what is chosen in them. Most people choose alike."""

from django import template
from django.utils.safestring import SafeString

from games.board.fragments import cached, render
from games.tables.forms import RulesForm
from games.words.rule_words import OPTION_WORDS, PRESET_WORDS

register = template.Library()


@register.simple_tag
def rule_presets(form: RulesForm) -> SafeString:
    chosen = form["preset"].value()
    return _presets(chosen if chosen in PRESET_WORDS else "")


@register.simple_tag
def rule_options(form: RulesForm) -> SafeString:
    if any(field.errors for field in form.options()):
        return render("parts/rule_options.html", {"form": form})
    return _options(*(field.value() for field in form.options()))


@cached(64)
def _presets(chosen: str) -> SafeString:
    return render("parts/presets.html", {"form": RulesForm(initial={"preset": chosen})})


@cached(64)
def _options(*chosen: str | None) -> SafeString:
    form = RulesForm(initial=dict(zip(OPTION_WORDS, chosen, strict=True)))
    return render("parts/rule_options.html", {"form": form})
