import gettext
import io
import re
import shutil

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_locale

from sevens_site import catalogue, traditional
from tests.languages import checks
from tests.languages.reading import english_in

TRANSLATED = [to_locale(code) for code, _name in settings.LANGUAGES[1:]]
UPDATE = "run `python -m sevens_site.catalogue`, and translate what is empty in django.po"


def po(root, locale):
    return root / "sevens_site" / "locale" / locale / "LC_MESSAGES" / "django.po"


def read(root, locale):
    if locale == "zh_Hant":
        return read_po(io.StringIO(traditional.derive(po(root, "zh_Hans").read_text("utf-8"))))
    with po(root, locale).open("rb") as file:
        return read_po(file)


@pytest.fixture
def update(settings):
    if not shutil.which("xgettext"):
        pytest.skip("gettext is not installed")

    def in_folder(root, *new_languages):
        settings.LOCALE_PATHS = [root / "sevens_site" / "locale"]
        catalogue.update(list(new_languages), root)

    return in_folder


def test_every_message_in_the_source_is_translated(update, tmp_path):
    for folder in ("accounts", "games", "rules_engine", "sevens_site", "templates"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(catalogue.ROOT / folder, tmp_path / folder, ignore=ignored)
    update(tmp_path)
    faults = {locale: list(checks.faults(read(tmp_path, locale))) for locale in TRANSLATED}
    assert faults == {locale: [] for locale in TRANSLATED}, UPDATE


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_the_written_one(language):
    with po(catalogue.ROOT, language).with_suffix(".mo").open("rb") as file:
        compiled = {(m.context, m.id[0] if m.pluralizable else m.id): m for m in read_mo(file)}
    for message in filter(lambda m: m.id, read(catalogue.ROOT, language)):
        found = compiled[message.context, message.id[0] if message.pluralizable else message.id]
        assert "".join(found.string) == "".join(message.string), UPDATE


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


def test_extraction_reads_python_and_templates(tmp_path, update):
    for name, text in {
        "games/a.py": '_("a"); pgettext("here", "b"); ngettext("c", "cs", n); _(unknown)',
        "rules_engine/b.py": 'N_("d" "e")',
        "templates/c.html": """{% translate "it's" context "there" %} {{ x|default:_("g") }}
            {% blocktranslate count n=n %}h{% plural %}{{ n }}% hs{% endblocktranslate %}""",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    update(tmp_path, "de")
    found = [(m.context, m.id) for m in read(tmp_path, "de") if m.id]
    assert found == [
        (None, "a"),
        ("here", "b"),
        (None, ("c", "cs")),
        (None, "de"),
        ("there", "it's"),
        (None, "g"),
        (None, ("h", "%(n)s%% hs")),
    ]


def test_a_new_language_starts_empty_and_keeps_its_translations(tmp_path, update):
    (tmp_path / "a.py").write_text('_("Pass"); ngettext("card", "cards", n)')
    update(tmp_path, "pt-br")
    assert len(list(checks.faults(read(tmp_path, "pt_BR")))) == 2

    file = po(tmp_path, "pt_BR")
    text = file.read_text("utf-8").replace('"Pass"\nmsgstr ""', '"Pass"\nmsgstr "Não jogo"')
    file.write_text(text, "utf-8")
    file.with_suffix(".mo").unlink()
    update(tmp_path)
    assert gettext.translation("django", file.parents[2], ["pt_BR"]).gettext("Pass") == "Não jogo"


def test_no_template_has_unmarked_words():
    """This reaches the branches that no crawl does."""
    marked = r"(?s){% (blocktranslate|block body_class).*?{% endblock.*?%}|{%.*?%}|{{.*?}}|{#.*?#}"
    unmarked = {
        path.name: words
        for path in (catalogue.ROOT / "templates").rglob("*.html")
        if "<" in path.read_text("utf-8")  # not those that are only attributes
        and (words := english_in(re.sub(marked, " ", path.read_text("utf-8"))))
    }
    assert unmarked == {}
