"""The rules, strategy and FAQ pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sevens_site.guide import presets
from sevens_site.guide.diagrams import DIAGRAMS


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
