"""The tables of presets and options, generated so that they cannot drift from the engine."""

from dataclasses import asdict
from typing import Any

from games.words.rule_words import OPTION_WORDS, PRESET_WORDS, settings
from rules_engine import Rules
from rules_engine.rules import ALL_PRESETS

_STANDARD = asdict(Rules())


def comparison() -> list[dict[str, Any]]:
    """Each preset with the settings in which it differs from Standard."""
    return [
        {
            "key": key,
            "name": PRESET_WORDS[key].name,
            "about": PRESET_WORDS[key].about,
            "changes": [
                setting
                for name, setting in settings(rules).items()
                if getattr(rules, name) != _STANDARD[name]
            ],
        }
        for key, rules in ALL_PRESETS.items()
    ]


def options() -> list[dict[str, Any]]:
    return [
        {
            "label": option.label,
            "standard": option.values[_STANDARD[name]],
            "others": [text for value, text in option.values.items() if value != _STANDARD[name]],
        }
        for name, option in OPTION_WORDS.items()
    ]
