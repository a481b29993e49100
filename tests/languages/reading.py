"""Finds the English in what a person would read or hear."""

import json
import re

from bs4 import BeautifulSoup

SPOKEN = ("aria-label", "aria-valuetext", "title", "alt", "placeholder", "label")
SAID_BY_SCRIPTS = ("data-say", "data-text", "data-on", "data-off")
# Translations write these in Latin letters too: formats, units, keys and the other language's name.
KEPT = re.compile(
    r"CPU|JOKER|CSV|JSON|JPEG|PNG|WebP|GIF|HEIC|[KM]B|UTC|QR|English|iPhone|Safari|Cookie"
    r"|(Tab|Enter|Esc|Home|End)(キー|键|鍵)|「You」|https?://\S+|\{\w+\}"
)


def english_in(html):
    page = BeautifulSoup(html, "html.parser")
    texts = [
        text
        for script in page.select("script[type='application/json']")
        for text in _strings(json.loads(script.string))
    ]
    for code in page.select("script, style, code, pre, textarea"):
        code.decompose()
    texts += page.stripped_strings
    texts += [tag.get(name, "") for tag in page() for name in SPOKEN + SAID_BY_SCRIPTS]
    metas = "[name=description], [property$=title], [property$=description], [property$=':alt']"
    texts += [tag["content"] for tag in page.select(metas)]
    return {text for text in texts if has_english(text)}


def has_english(text):
    return bool(re.search("[A-Za-z]{2}", KEPT.sub("", text)))


def _strings(value):
    if isinstance(value, dict):
        return [text for item in value.values() for text in _strings(item)]
    return [value] if isinstance(value, str) and not value.startswith("/") else []
