"""What would make a translation show in English, or break the page that it is on."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdfr]|\{\w*\}")
_TAG = re.compile(r"<[^<>]+>")


def faults(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if message.id and (fault := _fault(message)):
            yield f"{fault}: {_forms(message.id)[0]!r}"


def _fault(message: Message) -> str:
    sources, translations = _forms(message.id), _forms(message.string)
    if not all(translations):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    # The last form of each: a singular may spell its number out.
    if _placeholders(translations[-1]) != _placeholders(sources[-1]) or any(
        _placeholders(text) - _placeholders("".join(sources)) for text in translations
    ):
        return "placeholders differ"
    if any(
        Counter(_TAG.findall(text)) != Counter(_TAG.findall(sources[-1])) for text in translations
    ):
        return "markup differs"
    return ""


def _placeholders(text: str) -> set[str]:
    """A lone % counts as one, since it would break the formatting."""
    text = text.replace("%%", "")
    return set(_PLACEHOLDER.findall(text)) | ({"%"} & set(_PLACEHOLDER.sub("", text)))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
