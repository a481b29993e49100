"""Traditional Chinese, as written in Taiwan, derived from the Simplified."""

import re

from opencc import OpenCC

# What OpenCC writes → what is meant. The longest match wins.
_PAIRS = [
    # The game's own terms. Where the mainland's names are given as such, they stay.
    "接龍→排七 接龍或憋七→接龍或憋七 接龍</span>→接龙</span> 紅桃→紅心 復盤→覆盤 回放→重播",
    # OpenCC splits these words wrongly. Nothing here counts animals or eats noodles.
    "隻→只 麵→面 布林→布爾 許可權→權限 薩提→薩蒂",
    # Taiwan's usual words and marks.
    "“→「 ”→」 臺→台 賬→帳 北京時間→台灣時間 自定義→自訂 重置→重設 退出登入→登出",
    "電子郵箱→電子信箱 郵箱地址→電子信箱 使用這個地址→使用這個信箱 網路地址→網路位址 地址→網址",
    "二維碼→QR碼 空格鍵→空白鍵 畫素→像素 當前→目前 文本→文字 聯網→連上網路 運營→經營",
    "跟蹤→追蹤 水平→水準 應用→應用程式 新增到主螢幕→加入主畫面 檢視→查看 振動→震動",
    "考拉→無尾熊 悉尼→雪梨 迪拜→杜拜 內羅畢→奈洛比 湯加→東加 卡拉奇→喀拉蚩",
]
_CORRECTIONS = dict(pair.split("→") for line in _PAIRS for pair in line.split())
_CORRECTED = re.compile("|".join(sorted(_CORRECTIONS, key=len, reverse=True)))
_TRANSLATION = re.compile(r'^msgstr.*(\n".*)*', re.MULTILINE)
_converter = OpenCC("s2twp")


def convert(text: str) -> str:
    return _CORRECTED.sub(lambda found: _CORRECTIONS[found[0]], _converter.convert(text))


def derive(po: str) -> str:
    """The English is left alone, since it quotes Chinese too."""
    converted = _TRANSLATION.sub(lambda found: convert(found[0]), po)
    return converted.replace("Language: zh_Hans", "Language: zh_Hant")
