import gettext
import re

import pytest
from babel.messages import Catalog
from django.conf import settings

from sevens_site.catalogue import checks, extraction, files
from tests.languages.reading import english_in

TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
UPDATE = "run `python -m sevens_site.catalogue`, and translate what it lists"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_in_the_source_is_translated(language):
    catalog = files.merged(extraction.extract(), files.read(language))
    assert list(checks.faults(catalog)) == [], UPDATE


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_the_written_one(language):
    mo = files.po_path(language).with_suffix(".mo")
    written = files.read(language)
    assert mo.read_bytes() == files.compiled(files.merged(written, written)), UPDATE


@pytest.mark.parametrize(
    ("text", "translation", "flags", "fault"),
    [
        ("Pass", "", (), "untranslated"),
        ("Pass", "パス", ("fuzzy",), "fuzzy"),
        ("%(name)s won", "勝ち", (), "placeholders differ"),
        ("%(count)d left", "残り%(count)s", (), "placeholders differ"),
        ("Play {card}", "{cards}を出す", (), "placeholders differ"),
        ("%(share)s%%", "%(share)s%", (), "placeholders differ"),
        (("one card", "%(count)d cards"), ("1枚",), (), "placeholders differ"),
        ("<b>Pass</b>", "<b>パス", (), "markup differs"),
    ],
)
def test_a_faulty_translation_is_found(text, translation, flags, fault):
    catalog = Catalog("ja")
    catalog.add(text, translation, flags=flags)
    assert [line.split(":")[0] for line in checks.faults(catalog)] == [fault]


def test_extraction_reads_python_and_templates(tmp_path):
    for name, text in {
        "games/a.py": '_("a"); pgettext("here", "b"); ngettext("c", "cs", n); _(unknown)',
        "rules_engine/b.py": 'N_("d" "e")',
        "templates/c.html": """{% translate "it's" context "there" %} {{ x|default:_("g") }}
            {% blocktranslate count n=n %}h{% plural %}{{ n }}% hs{% endblocktranslate %}""",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    found = [(m.context, m.id) for m in extraction.extract(tmp_path) if m.id]
    assert found == [
        (None, "a"),
        ("here", "b"),
        (None, ("c", "cs")),
        (None, "de"),
        ("there", "it's"),
        (None, "g"),
        (None, ("h", "%(n)s%% hs")),
    ]


def test_a_new_language_starts_empty_and_keeps_its_translations(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCALES", tmp_path)
    source = Catalog()
    source.add("Pass")
    source.add(("card", "cards"))
    files.write("pt-br", files.merged(source, files.read("pt-br")))
    po = tmp_path / "pt_BR/LC_MESSAGES/django.po"
    assert len(list(checks.faults(files.read("pt-br")))) == 2

    po.write_text(po.read_text().replace('"Pass"\nmsgstr ""', '"Pass"\nmsgstr "Não jogo"'), "utf-8")
    files.write("pt-br", files.merged(source, files.read("pt-br")))
    assert gettext.translation("django", tmp_path, ["pt_BR"]).gettext("Pass") == "Não jogo"


def test_no_template_has_unmarked_words():
    """This reaches the branches that no crawl does."""
    marked = r"(?s){% (blocktranslate|block body_class).*?{% endblock.*?%}|{%.*?%}|{{.*?}}|{#.*?#}"
    unmarked = {
        path.name: words
        for path in (extraction.ROOT / "templates").rglob("*.html")
        if (words := english_in(re.sub(marked, " ", path.read_text("utf-8"))))
    }
    assert unmarked == {}
