"""`python -m sevens_site.catalogue [CODE …]` updates and compiles every translation.

It starts one for each language code given. It needs GNU gettext, and OpenCC.
"""

import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from django.core.management import call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

from sevens_site import preflight, traditional

ROOT = Path(__file__).resolve().parent.parent


class MakeMessages(makemessages.Command):
    # The engine has no Django, and marks its messages with N_.
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=N_"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def update(new_languages: list[str], root: Path = ROOT) -> None:
    present = [path.parts[-3] for path in root.glob("sevens_site/locale/*/*/django.po")]
    locales, ignored = [*present, *map(to_locale, new_languages)], [".*", "tests", "build"]
    tidy = {"add_location": "file", "no_obsolete": True, "no_wrap": True}
    with chdir(root):
        call_command(MakeMessages(), locale=locales, ignore_patterns=ignored, **tidy)
        call_command("compilemessages", ignore_patterns=ignored)
    if "zh_Hans" in locales:
        _derive_traditional(root / "sevens_site" / "locale")


def _derive_traditional(folder: Path) -> None:
    """It has no .po, so that nobody edits one."""
    po = traditional.derive((folder / "zh_Hans/LC_MESSAGES/django.po").read_text("utf-8"))
    mo = folder / "zh_Hant/LC_MESSAGES/django.mo"
    mo.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["msgfmt", "--check-format", "-o", mo, "-"], input=po.encode(), check=True)


if __name__ == "__main__":
    preflight.load_settings()
    update(sys.argv[1:])
