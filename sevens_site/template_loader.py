"""Templates are indented for their readers. That is taken out once, as each is loaded, since a
table's markup goes to every player at every move."""

import re

from django.template import Origin
from django.template.loaders import filesystem

VERBATIM = re.compile(r"(<pre\b.*?</pre>|<textarea\b.*?</textarea>)", re.DOTALL)
INDENTATION = re.compile(r"\n\s+")
# A line with nothing but a comment, or one tag that prints nothing itself.
SILENT_LINE = re.compile(
    r"^(\{#((?!#\}).)*#\}|\{% (load|elif|else|empty|(end)?(if|for|with))\b((?!%\}).)*%\})\n",
    re.MULTILINE,
)


def unindented(source: str) -> str:
    """A browser shows the same: wherever there was space between two things, some is left."""
    parts = VERBATIM.split(source)
    parts[::2] = [
        SILENT_LINE.sub(r"\1", INDENTATION.sub("\n", part)).replace("\n>", ">")
        for part in parts[::2]
    ]
    return "".join(parts)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return unindented(source) if origin.name.endswith(".html") else source
