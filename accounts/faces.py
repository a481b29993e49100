"""The faces that a player can pick. `static/img/faces.svg` draws them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

# Nobody can pick these, so that a CPU is known at a glance.
CPU_FACES = ("fox", "bear", "rabbit", "frog", "panda")


class Face(models.TextChoices):
    CAT = "cat", _("Cat")
    DOG = "dog", _("Dog")
    OWL = "owl", _("Owl")
    PENGUIN = "penguin", _("Penguin")
    PIG = "pig", _("Pig")
    LION = "lion", _("Lion")
    MOUSE = "mouse", _("Mouse")
    KOALA = "koala", _("Koala")
