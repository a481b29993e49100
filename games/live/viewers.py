"""The pages that have a socket in this process, and the jobs that keep them current."""

import itertools
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import Http404
from django.utils import translation

from accounts.identity import is_guest
from accounts.models import User
from accounts.signals import login_ended
from games.capacity import background
from games.live import pages, scheduler
from games.live.topics import Look, topic

# Between two updates of a page, so that a burst of changes costs one.
URGENT_REST, REST = 0.4, 3.0
# A thousand frames at once would hold up the tables, and waking for each one is wasteful.
BATCH, BETWEEN_BATCHES = 10, 0.1

_sent = itertools.count(1)


@topic(every=600)
def login_stamp(identity: str) -> int | None:
    user = User.objects.filter(pk=identity.partition(":")[2]).first()
    return user.login_stamp if user else None


@receiver(login_ended)
def _tell_their_pages(user: User, **kwargs: object) -> None:
    login_stamp.changed(f"user:{user.pk}")


@dataclass(eq=False)
class Viewer:
    kind: str
    key: str
    identity: str | None
    language: str
    show: Callable[[str | None], None]  # on the loop; with None once the page is not theirs
    is_logged_in: Callable[[], bool]
    look: Look | None = None
    shown: int | None = None  # a hash
    stamp: int | None = None
    rests_until: float = 0

    @property
    def page(self) -> pages.Page:
        return pages.kinds[self.kind]

    def update(self) -> None:
        if self.look and not self.look.is_behind():
            return
        look = Look()
        try:
            self._check_login(look)
            with translation.override(self.language):
                html = self.page.draw(look, self.key, self.identity)
        except (Http404, PermissionDenied):
            self.look = Look()  # which never falls behind
            background.soon(self.show, None)
            return
        self.look = look
        if hash(html) != self.shown:
            self.shown = hash(html)
            self.rests_until = time.monotonic() + (URGENT_REST if self.page.is_urgent else REST)
            background.soon(self.show, pages.wrapped(html))
            is_batch_full = not self.page.is_urgent and next(_sent) % BATCH == 0
            time.sleep(BETWEEN_BATCHES if is_batch_full else 0)

    def _check_login(self, look: Look) -> None:
        if not is_guest(self.identity):
            stamp = look(login_stamp, self.identity)
            if (stamp is None or stamp != self.stamp) and not self.is_logged_in():
                raise PermissionDenied
            self.stamp = stamp


_viewers: dict[bool, set[Viewer]] = {True: set(), False: set()}  # by whether it is urgent
_attending = defaultdict[tuple[str, str], list[str]](list)  # identities, by kind and key


def add(viewer: Viewer) -> None:
    _viewers[viewer.page.is_urgent].add(viewer)
    if viewer.page.attend and viewer.identity:
        _attending[viewer.kind, viewer.key].append(viewer.identity)


def remove(viewer: Viewer) -> bool:
    """Returns whether that was this person's last socket here on a page that they attend."""
    _viewers[viewer.page.is_urgent].remove(viewer)
    if not (viewer.page.attend and viewer.identity):
        return False
    others = _attending[viewer.kind, viewer.key]
    others.remove(viewer.identity)
    if not others:
        del _attending[viewer.kind, viewer.key]
    return viewer.identity not in others


def count() -> int:
    return sum(map(len, _viewers.values()))


def _behind(is_urgent: bool) -> Iterator[Viewer]:
    now = time.monotonic()
    for viewer in list(_viewers[is_urgent]):
        if now >= viewer.rests_until and (viewer.look is None or viewer.look.may_be_behind(now)):
            yield viewer


def _attend(page: tuple[str, str]) -> None:
    kind, key = page
    if (attend := pages.kinds[kind].attend) and (people := set(_attending.get(page, ()))):
        attend(key, people)


for name, is_urgent, seconds in (("draw urgent pages", True, 0.1), ("draw pages", False, 0.4)):
    scheduler.add_each(name, timedelta(seconds=seconds), partial(_behind, is_urgent), Viewer.update)
# A job of its own, so that nobody's place waits on drawing.
scheduler.add_each("attend pages", timedelta(seconds=1), lambda: list(_attending), _attend)
