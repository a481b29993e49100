import io
import struct
import sys
import zlib

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageCms, ImageOps

from accounts import pictures, shrinking
from accounts.models import Avatar
from tests.accounts.people import member, save_profile
from tests.pictures import TINY_AND_HUGE
from tests.tables import soup

pytestmark = pytest.mark.django_db

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = [RED, GREEN, BLUE, WHITE]


def photo():
    """Four coloured quarters, between black margins that a centred crop removes."""
    image = Image.new("RGB", (240, 80))
    for number, colour in enumerate(QUARTERS):
        left, top = 80 + number % 2 * 40, number // 2 * 40
        image.paste(colour, (left, top, left + 40, top + 40))
    return image


def encoded(image, kind="PNG", **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def claiming_to_be(width, height):
    """A PNG with that size in its header, which would fail if it were ever decoded."""
    data = encoded(photo())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def squared(data):
    return Image.open(io.BytesIO(pictures.square(SimpleUploadedFile("photo", data))))


def quarters(image):
    pixels = [image.convert("RGB").getpixel((x, y)) for y in (64, 192) for x in (64, 192)]
    return [tuple(255 * (part > 127) for part in pixel) for pixel in pixels]


def upload(client, data):
    return client.post("/accounts/profile/picture/", {"avatar": SimpleUploadedFile("a.txt", data)})


@pytest.mark.parametrize("kind", shrinking.FORMATS)
def test_each_format_is_cropped_to_a_square(kind):
    avatar = squared(encoded(photo(), kind))
    assert (avatar.format, avatar.size, quarters(avatar)) == ("WEBP", (256, 256), QUARTERS)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("orientation", [2, 3, 5, 6, 8])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind, orientation):
    stored = photo()
    exif = stored.getexif()
    exif.update({ExifTags.Base.Orientation: orientation, ExifTags.Base.Artist: "Ada"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    avatar = squared(encoded(stored, kind, exif=exif.tobytes(), icc_profile=profile, xmp=b"<x/>"))
    assert quarters(avatar) == quarters(ImageOps.fit(ImageOps.exif_transpose(stored), (256, 256)))
    assert not {"exif", "xmp", "icc_profile"} & set(avatar.info)


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        (encoded(Image.new("I;16", (9, 9), 0x8000)), (128, 128, 128, 255)),
        (encoded(Image.new("1", (1, 1), 1)), (*WHITE, 255)),
        (encoded(Image.new("LA", (3, 900), (255, 128))), (*WHITE, 128)),
        (encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), (*RED, 255)),
        (encoded(Image.new("RGB", (9, 9), RED), "JPEG", exif=b"Exif\0\0junk"), (*RED, 255)),
        (encoded(Image.new("RGB", (9, 9), RED), "JPEG", icc_profile=b"junk"), (*RED, 255)),
    ],
    ids=["16-bit", "one pixel", "see-through", "CMYK", "broken EXIF", "broken profile"],
)
def test_unusual_pictures_keep_their_colour(data, pixel):
    assert squared(data).convert("RGBA").getpixel((128, 128)) == pytest.approx(pixel, abs=4)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: encoded(photo(), "TIFF"), "not a JPEG"),
        (lambda: encoded(photo(), "JPEG")[:-200], "damaged"),
        (lambda: encoded(photo()) + bytes(pictures.MAX_BYTES), "over 25 MB"),
        (lambda: claiming_to_be(8000, 8126), "over 65 megapixels"),
        (lambda: claiming_to_be(10_000, 10_000), "over 65 megapixels"),
        (lambda: claiming_to_be(60_000, 60_000), "over 65 megapixels"),
    ],
)
def test_a_refusal_gives_the_reason_and_keeps_the_old_picture(make, reason):
    _, ada = member()
    upload(ada, encoded(photo()))
    kept = Avatar.objects.get().key
    page = soup(upload(ada, make()))
    assert reason in page.select_one(".errorlist").text
    assert kept in page.select_one("main img")["src"]
    assert Avatar.objects.get().key == kept


def test_a_64_megapixel_phones_photo_is_accepted():
    assert squared(encoded(Image.new("L", (9248, 6936)), "JPEG")).size == (256, 256)


def test_an_address_outlives_its_picture(client, django_assert_num_queries):
    user, ada = member()
    assert user.avatar_url == ""
    upload(ada, encoded(photo()))
    user.refresh_from_db()
    with django_assert_num_queries(0):
        first = user.avatar_url
    assert quarters(Image.open(io.BytesIO(client.get(first).content))) == QUARTERS

    upload(ada, encoded(photo()))
    user.refresh_from_db()
    second = user.avatar_url
    assert second != first
    ada.post("/accounts/profile/picture/", {"remove": ""})
    for url in (first, second):
        assert client.get(url)["Content-Type"] == "image/svg+xml"
    assert soup(ada.get("/")).select_one(".portrait").text == "A"
    assert not Avatar.objects.exists()


def test_one_save_keeps_both_the_picture_and_the_name():
    user, ada = member()
    assert (
        len(soup(ada.get("/accounts/profile/")).select("main form:has([name=avatar]) button")) == 1
    )
    save_profile(ada, display_name="Countess", avatar=SimpleUploadedFile("a", encoded(photo())))
    user.refresh_from_db()
    assert (user.name, bool(user.avatar_url)) == ("Countess", True)
    save_profile(ada, display_name="Lady", remove_avatar="on")
    user.refresh_from_db()
    assert (user.name, user.avatar_url) == ("Lady", "")


def test_a_fault_in_one_field_does_not_lose_the_other():
    _, ada = member()
    page = soup(save_profile(ada, display_name="Countess", avatar=SimpleUploadedFile("a", b"no")))
    assert page.select_one("[name=display_name]")["value"] == "Countess"
    save_profile(ada, display_name="CPU1", avatar=SimpleUploadedFile("a", encoded(photo())))
    assert Avatar.objects.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
@pytest.mark.parametrize("short_of_memory", ["ulimit -v 400000", "kill -9 $$"])
def test_running_out_of_memory_is_not_blamed_on_the_picture(monkeypatch, short_of_memory):
    script = ["sh", "-c", f'{short_of_memory}; exec "$@"', "sh", *pictures.COMMAND]
    monkeypatch.setattr(pictures, "COMMAND", script)
    with pytest.raises(ValidationError, match="short of memory"):
        squared(TINY_AND_HUGE)
