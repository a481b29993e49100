import secrets

# No look-alikes, and no punctuation for a chat app to cut off a link.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    """An unguessable part of an address (99 bits)."""
    return "".join(secrets.choice(_LETTERS) for _ in range(20))
