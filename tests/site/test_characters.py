from accounts.faces import CPU_FACES, Face
from games.words.characters import NAMES, TELLS
from rules_engine.ai import CHARACTERS


def test_every_character_has_a_name_a_tell_and_a_face_that_is_no_persons():
    assert set(CHARACTERS) == set(NAMES) == set(TELLS) >= set(CPU_FACES)
    assert set(CHARACTERS).isdisjoint(Face.values)
    for character, name in NAMES.items():
        assert str(TELLS[character]).startswith(f"{name} ")
