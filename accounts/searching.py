"""The admin's search, for names in any script and codes as they are shown."""

import re
import unicodedata
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import names


def pattern(text: str) -> str:
    """Each case is spelt out, since a database may know those of ASCII letters only."""
    letters = names.tidy(text)[: names.MAX_STORED_LENGTH]
    cases = ({each, each.lower(), each.upper(), each.swapcase()} for each in letters)
    return "".join(f"(?:{'|'.join(map(re.escape, sorted(each)))})" for each in cases)


class Searched(admin.ModelAdmin):  # type: ignore[type-arg]
    """Of `search_fields`, one that begins with = is a key or a code, and must match whole."""

    def matching(self, text: str) -> Q:
        code, found = unicodedata.normalize("NFKC", text).replace(" ", ""), Q()
        for field in self.search_fields:
            test = (field[1:], code) if field[0] == "=" else (f"{field}__regex", pattern(text))
            found |= Q(pk__in=self.model.objects.filter(test).values("pk"))
        return found

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        text = names.tidy(search_term)
        return queryset.filter(self.matching(text)) if text else queryset, False
