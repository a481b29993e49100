"""Turns the picture on stdin into a small, upright WebP square with no metadata, on stdout.

It runs as a process of its own, without Django. The largest picture takes a gigabyte to decode,
and only ending a process is sure to give that back.
"""

import io
import mmap
import sys
from contextlib import suppress
from enum import IntEnum

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

SIDE = 256
MAX_MEGAPIXELS = 65  # a "64 MP" phone takes 9248 × 6936
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
BYTES_A_PIXEL = 16  # that the greediest decoder needs

pillow_heif.register_heif_opener()


class Fault(IntEnum):
    """The exit status."""

    NOT_A_PICTURE = 10
    TOO_MANY_PIXELS = 11
    DAMAGED = 12
    NO_MEMORY = 13


def main() -> int:
    pixels = MAX_MEGAPIXELS * 1_000_000
    try:
        image: Image.Image = Image.open(sys.stdin.buffer, formats=FORMATS)
        if image.width * image.height > pixels:
            return Fault.TOO_MANY_PIXELS
        pixels = image.width * image.height
        image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded at a fraction of its size
        image = _centre(image)  # under the same name, so that the whole picture is let go
        small = _shrink(image)
    except Image.DecompressionBombError:
        return Fault.TOO_MANY_PIXELS
    except UnidentifiedImageError:
        return Fault.NOT_A_PICTURE
    except MemoryError:
        return Fault.NO_MEMORY
    except Exception:  # each decoder has its own ways to fail, and WebP's never says which
        return Fault.DAMAGED if _has_room(pixels * BYTES_A_PIXEL) else Fault.NO_MEMORY
    # Only the pixels are carried over.
    bare = Image.frombytes(small.mode, small.size, small.tobytes())
    output = io.BytesIO()
    bare.save(output, "WEBP", quality=88)
    sys.stdout.buffer.write(output.getvalue())
    return 0


def _has_room(size: int) -> bool:
    try:
        mmap.mmap(-1, size).close()
    except (OSError, OverflowError):
        return False
    return True


def _centre(image: Image.Image) -> Image.Image:
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    return image.crop((left, top, left + side, top + side))


def _shrink(image: Image.Image) -> Image.Image:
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


if __name__ == "__main__":
    sys.exit(main())
