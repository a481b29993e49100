"""The names that strangers know each other by, such as Brave Owl.

One is stored in English behind an invisible mark, which `clean_name` drops from anything typed.
"""

import random
from collections.abc import Iterable

from django.utils.translation import pgettext, pgettext_lazy

from accounts.faces import Face

MARK = "\u2063"
TRAITS = {
    "Bold": pgettext_lazy("alias", "Bold"),
    "Brave": pgettext_lazy("alias", "Brave"),
    "Calm": pgettext_lazy("alias", "Calm"),
    "Clever": pgettext_lazy("alias", "Clever"),
    "Gentle": pgettext_lazy("alias", "Gentle"),
    "Jolly": pgettext_lazy("alias", "Jolly"),
    "Kind": pgettext_lazy("alias", "Kind"),
    "Lucky": pgettext_lazy("alias", "Lucky"),
    "Sunny": pgettext_lazy("alias", "Sunny"),
    "Swift": pgettext_lazy("alias", "Swift"),
}
FACES = [face for face in Face if face != Face.PIG]  # as a name, Pig is an insult
_PARTS = {
    f"{MARK}{trait} {face.title()}": (trait, face) for trait in TRAITS for face in Face.values
}


def is_alias(name: str) -> bool:
    return name in _PARTS


def face_of(name: str) -> str:
    """Empty for any other name."""
    return _PARTS.get(name, ("", ""))[1]


def new(face: str, taken: Iterable[str]) -> str:
    """With this face if it is free, and sharing neither word with the names that are taken."""
    used = {word for name in taken for word in _PARTS.get(name, ())}
    free = [name for name, parts in _PARTS.items() if used.isdisjoint(parts) and parts[1] in FACES]
    return random.choice([name for name in free if face_of(name) == face] or free)


def shown(name: str) -> str:
    """In the viewer's language. Any other name is left as it is."""
    if not is_alias(name):
        return name
    trait, face = _PARTS[name]
    words = {"trait": TRAITS[trait], "animal": Face(face).label}
    return pgettext("alias", "%(trait)s %(animal)s") % words
