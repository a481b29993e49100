"""Turns an uploaded photo into a small, upright square with no metadata."""

import io
import threading
from contextlib import suppress

import pillow_heif
from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

SIDE = 256
MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")

pillow_heif.register_heif_opener()

# The largest picture takes hundreds of megabytes to decode.
_one_at_a_time = threading.Lock()


def square(upload: "File[bytes]") -> bytes:
    """A WebP image. Raises ValidationError, before decoding anything that is too large."""
    if upload.size > MAX_BYTES:
        raise ValidationError(too_heavy(), code="too_heavy")
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            with _one_at_a_time:
                small = _shrink(image)
    except Image.DecompressionBombError:
        raise ValidationError(
            _("That picture is over %(limit)s megapixels. Choose a smaller one."),
            code="too_many_pixels",
            params={"limit": MAX_MEGAPIXELS},
        ) from None
    except UnidentifiedImageError:
        raise ValidationError(
            _("That file is not a JPEG, PNG, WebP, GIF or HEIC picture."), code="not_a_picture"
        ) from None
    except Exception as error:  # each decoder has its own ways to fail
        raise ValidationError(
            _("That picture is damaged or incomplete. Choose another."), code="damaged"
        ) from error
    # Only the pixels are carried over.
    bare = Image.frombytes(small.mode, small.size, small.tobytes())
    output = io.BytesIO()
    bare.save(output, "WEBP", quality=88)
    return output.getvalue()


def too_heavy() -> str:
    return _("That file is over %(limit)s MB. Choose a smaller one.") % {"limit": MAX_MEGABYTES}


def _shrink(image: Image.Image) -> Image.Image:
    image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded at a fraction of its size
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    image = image.crop((left, top, left + side, top + side))
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    if image.has_transparency_data or image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGBA")
    image = image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, reducing_gap=3)
    # A centred square is the same square either way up, so it is turned last, when small.
    with suppress(Exception):  # broken EXIF is no reason to refuse a good picture
        ImageOps.exif_transpose(image, in_place=True)
    return _in_srgb(image)


def _in_srgb(image: Image.Image) -> Image.Image:
    """The colour profile is about to be dropped; without this, phone photos would look dull."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            source = io.BytesIO(profile)
            image = ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image.convert(mode)
