"""The rules, strategy and FAQ pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sevens_site.guide import presets
from sevens_site.guide.diagrams import DIAGRAMS

# Each page's address, and the rules that its Start plays.
NAMES = {
    "fan-tan": "western",
    "parliament": "parliament",
    "badam-satti": "badam_satti",
    "shichinarabe": "standard",
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"diagrams": DIAGRAMS, "presets": presets.comparison(), "options": presets.options()}
    return render(request, "guide/rules.html", context)


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/strategy.html", {"diagrams": DIAGRAMS})


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/faq.html")


@require_safe
def named(request: HttpRequest, name: str) -> HttpResponse:
    """The game under one of the names that people know it by."""
    context = {"diagrams": DIAGRAMS, "preset": NAMES[name]}
    return render(request, f"guide/names/{name}.html", context)
