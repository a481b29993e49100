from pathlib import Path

from PIL import Image, ImageDraw

from games.board.art import deck, font

IMAGES = Path(__file__).resolve().parents[3] / "static" / "img"


def icon(size: int) -> Image.Image:
    """A 7 on the felt. The card stays inside the circle that a phone may cut the icon to."""
    picture = Image.new("RGB", (1000, 1000), "#1c6549")
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((275, 190, 725, 810), 56, "#fffdf7")
    seven = [(365, 320), (635, 320), (635, 390), (510, 690), (410, 690), (535, 400), (365, 400)]
    draw.polygon(seven, deck.RED)
    return picture.resize((size, size), Image.Resampling.LANCZOS).quantize(32)


if __name__ == "__main__":
    (IMAGES / "cards.svg").write_text(deck.sheet())
    (IMAGES / "suits.woff").write_bytes(font.woff())
    for side in (192, 512):
        icon(side).save(IMAGES / f"icon-{side}.png", optimize=True)
