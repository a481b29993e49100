"""Turns an uploaded photo into an avatar, or says why it cannot."""

import logging
import subprocess
import sys
import threading

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.utils.translation import gettext as _

from accounts import shrinking
from accounts.shrinking import MAX_MEGAPIXELS, Fault

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
PATIENCE = 30
COMMAND = [sys.executable, "-P", shrinking.__file__]  # -P keeps its folder off the import path

_one_at_a_time = threading.Lock()


def square(upload: "File[bytes]") -> bytes:
    """A WebP image. Raises ValidationError, before decoding anything that is too large."""
    if upload.size > MAX_BYTES:
        raise ValidationError(too_heavy(), code="too_heavy")
    try:
        with _one_at_a_time:
            data: bytes = upload.read()
            return subprocess.run(
                COMMAND, input=data, capture_output=True, timeout=PATIENCE, check=True
            ).stdout
    except subprocess.CalledProcessError as error:
        raise _refusal(error.returncode, error) from None
    except (subprocess.TimeoutExpired, OSError, MemoryError) as error:
        raise _refusal(None, error) from None


def too_heavy() -> str:
    return _("That file is over %(limit)s MB. Choose a smaller one.") % {"limit": MAX_MEGABYTES}


def _refusal(status: int | None, error: Exception) -> ValidationError:
    match status:
        case Fault.TOO_MANY_PIXELS:
            return ValidationError(
                _("That picture is over %(limit)s megapixels. Choose a smaller one."),
                code="too_many_pixels",
                params={"limit": MAX_MEGAPIXELS},
            )
        case Fault.NOT_A_PICTURE:
            return ValidationError(
                _("That file is not a JPEG, PNG, WebP, GIF or HEIC picture."), code="not_a_picture"
            )
        case Fault.DAMAGED:
            return ValidationError(
                _("That picture is damaged or incomplete. Choose another."), code="damaged"
            )
    # The system may also have killed the process, which it does when memory runs out.
    logger.error("A picture took too much memory or time: %s", error)
    return ValidationError(
        _("The server ran short of memory or time. Try again, or choose a smaller picture."),
        code="no_room",
    )
