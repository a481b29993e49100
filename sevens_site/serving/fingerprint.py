import hashlib
from importlib.metadata import version
from pathlib import Path


def fingerprint(static: Path) -> str:
    """Changes whenever any static file does, and is the same on every server."""
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for path in sorted(static.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
