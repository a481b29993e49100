"""Templates can be read, and their indentation is not sent."""

import re

import pytest
from django.template import Context, Template
from django.template.loader import get_template

from sevens_site.template_loader import unindented
from tests.server import ROOT

TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))
LONE_TAG = re.compile(r"\s*\{%((?!%\}).)*%\}")


def test_no_line_is_too_long():
    """A template tag cannot be broken, so one that has its line to itself may be longer."""
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in TEMPLATES
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > (160 if LONE_TAG.fullmatch(line) else 120)
    ]
    assert too_long == []


def test_a_message_of_several_lines_is_trimmed():
    """Or its indentation would be in the catalogue, and not in what is looked up."""
    untrimmed = re.compile(r"\{% blocktranslate(?![^%]* trimmed)((?!endblocktranslate).)*\n")
    assert [path.name for path in TEMPLATES if untrimmed.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("<p>\n  <b>a</b>\n\n  <i>b</i>\n</p>", "<p>\n<b>a</b>\n<i>b</i>\n</p>"),
        ('<a\n  id="a"\n  {% if no %}\n    hidden\n  {% endif %}\n>a</a>', '<a\nid="a"\n>a</a>'),
        ('<a\n  id="a"\n>a</a>', '<a\nid="a">a</a>'),
        ("a\n{% if no %}\n  b\n{% else %}\n  c\n{% endif %}\nd", "a\nc\nd"),
        ("{# Why. #}\n{% if no %}\n  a\n{% endif %}\n", ""),
        ("{% if not no %}a{% endif %}\nb", "a\nb"),
        ("{% firstof 'a' %}\nb", "a\nb"),
        ("<pre>a\n  b</pre>", "<pre>a\n  b</pre>"),
        ("<textarea>a\n  b</textarea>", "<textarea>a\n  b</textarea>"),
    ],
)
def test_only_space_that_does_not_show_is_taken_out(source, sent):
    assert Template(unindented(source)).render(Context()) == sent


def test_pages_are_loaded_without_indentation():
    assert "\n " not in get_template("live/table.html").template.source
