import re

import pytest
from django.test import Client
from opencc import OpenCC

from games import tables
from games.replays import preview
from sevens_site import catalogue, traditional
from tests.languages.test_catalogue import read
from tests.languages.test_pages import crawl, key_of
from tests.tables import finish_game, soup

pytestmark = pytest.mark.django_db
BOTH = pytest.mark.parametrize("language", ["zh-hans", "zh-hant"])


def chosen(response):
    return soup(response).select_one("[name=preset][checked]")["value"]


def start(client, path="/", **changes):
    """Presses Start on the home page."""
    choices = {"players": 4, "level": "easy", "preset": chosen(client.get(path))}
    return key_of(client.post(path, choices | changes))


@pytest.mark.parametrize("path", ["/", "/open/", "/clubs/new/", "/tournaments/new/"])
@pytest.mark.parametrize(
    ("accepted", "preset"), [("zh-CN", "pai_qi"), ("zh-TW", "pai_qi"), ("ja", "standard")]
)
def test_a_first_visit_starts_on_the_game_that_its_readers_know(path, accepted, preset):
    assert chosen(Client(headers={"Accept-Language": accepted}).get(path)) == preset


@BOTH
def test_a_chinese_address_deals_pai_qi_until_the_visitor_chooses_otherwise(client, language):
    home = f"/{language}/"
    key = start(client, home)
    assert tables.current(key).rules.preset_name == "pai_qi"
    assert soup(client.get(f"/table/{key}/")).html["lang"] == language
    assert chosen(client.get(f"{home}?rules=western")) == "western"
    start(client, home, preset="standard")
    assert chosen(client.get(home)) == chosen(client.get("/")) == "standard"


@BOTH
def test_no_english_is_found_by_following_links(language):
    client = Client(headers={"Accept-Language": language})
    keys = [finish_game(start(client)).key, start(client), key_of(client.post("/lesson/"))]
    read_pages = crawl(client, "/", *(f"/table/{key}/" for key in keys))
    assert read_pages >= {"home", "rules", "faq", "table", "replay", "history", "privacy"}


@pytest.mark.parametrize(
    ("simplified", "expected"),
    [
        ("盖牌接龙", "蓋牌排七"),
        ("大陆叫接龙或憋七，台湾叫排七", "大陸叫接龍或憋七，台灣叫排七"),
        ('<span lang="zh-Hans">接龙</span>', '<span lang="zh-Hans">接龙</span>'),
        ("这只能在之后发牌", "這只能在之後發牌"),
        ("拿到的牌和面对的电脑", "拿到的牌和面對的電腦"),
        ("伊斯坦布尔", "伊斯坦布爾"),
        ("登录账号，按“保存”", "登入帳號，按「儲存」"),
    ],
)
def test_the_traditional_wording(simplified, expected):
    assert traditional.convert(simplified) == expected


def letters(locale):
    text = "".join("".join(m.string) for m in read(catalogue.ROOT, locale) if m.id)
    return "".join(set(re.sub(r"<span lang=.*?</span>|\s", "", text)))


def test_the_simplified_has_no_traditional_character():
    simplify = OpenCC("t2s").convert
    assert [letter for letter in letters("zh_Hans") if simplify(letter) != letter] == []


@pytest.mark.parametrize("locale", ["zh_Hans", "zh_Hant"])
def test_the_pictures_font_has_every_character(locale):
    font = preview._font(20)
    box = bytes(font.getmask("\U0010ffff"))
    chinese = re.findall("[\u3000-\u9fff]", letters(locale))
    assert len(chinese) > 500
    assert [letter for letter in chinese if bytes(font.getmask(letter)) == box] == []
