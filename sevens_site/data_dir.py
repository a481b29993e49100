"""Where the database and the secret key live."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("SEVENS_DATA_DIR")
    path = Path(chosen).expanduser().resolve() if chosen else user_data_path("sevens", False)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {path} ({error.strerror}). Set SEVENS_DATA_DIR to another folder."
        ) from None
    return path


def secret_key(folder: Path) -> str:
    """The key made on the first start. Losing it logs everyone out."""
    path = folder / "secret_key"
    if not path.exists():
        # Write a draft and link it into place, so that a crash or a second server spoils nothing.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
