"""The rules, strategy and FAQ pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sevens_site.guide import presets
from sevens_site.guide.diagrams import DIAGRAMS
from sevens_site.guide.regional import REGIONAL


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "diagrams": DIAGRAMS,
        "presets": presets.comparison(),
        "options": presets.options(),
        "regional": REGIONAL,
    }
    return render(request, "guide/rules.html", context)


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/strategy.html", {"diagrams": DIAGRAMS})


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/faq.html")


@require_safe
def regional(request: HttpRequest, name: str) -> HttpResponse:
    context = {"diagrams": DIAGRAMS, "game": REGIONAL[name]}
    return render(request, f"guide/regional/{name}.html", context)
