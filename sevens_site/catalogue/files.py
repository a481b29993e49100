"""A language's .po file, which people edit, and its .mo file, which Django reads."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

LOCALES = Path(__file__).resolve().parent.parent / "locale"


class _Catalog(Catalog):
    """With no dates or placeholder names in its header, so that an idle update changes nothing."""

    def _needed_headers(self) -> list[tuple[str, str]]:
        needed = ("Language", "Plural-Forms", "MIME-Version", "Content-Type")
        return [(name, text) for name, text in self._get_mime_headers() if name in needed]

    mime_headers = property(_needed_headers, Catalog._set_mime_headers)


def po_path(language: str) -> Path:
    return LOCALES / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    """The language's translations of whatever was in the source at its last update."""
    path = po_path(language)
    text = path.read_bytes() if path.exists() else b""
    return read_po(BytesIO(text), locale=to_locale(language), abort_invalid=bool(text))


def merged(source: Catalog, old: Catalog) -> Catalog:
    """The source's messages, with the old translations of those that are unchanged."""
    heading = old.header_comment if len(old) else "# Sevens"
    new = _Catalog(locale=old.locale, header_comment=heading, fuzzy=False)
    for message in source:
        if not message.id:
            continue
        new[message.id] = copy = message.clone()
        copy.flags.clear()  # Babel's guesses; `checks` compares the placeholders of every message
        known = old.get(message.id, message.context)
        if known and known.pluralizable == message.pluralizable:
            copy.string, copy.user_comments = known.string, known.user_comments
            copy.flags |= known.flags & {"fuzzy"}
    return new


def compiled(catalog: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalog)
    return file.getvalue()


def write(language: str, catalog: Catalog) -> None:
    path = po_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_po(file := BytesIO(), catalog, width=0, include_lineno=False)
    path.write_bytes(file.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalog))
