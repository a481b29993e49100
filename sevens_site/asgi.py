import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sevens_site.settings")
django.setup(set_prefix=False)

# These need Django to be set up first.
from games import routing  # noqa: E402
from games.live import startup  # noqa: E402
from sevens_site.serving import doorway  # noqa: E402
from sevens_site.serving.handler import PooledHandler  # noqa: E402
from sevens_site.serving.origin import SameOriginOnly  # noqa: E402
from sevens_site.serving.static_files import with_static_files  # noqa: E402

doorway.install()

router = ProtocolTypeRouter(
    {
        "http": with_static_files(PooledHandler()),
        "websocket": SameOriginOnly(CookieMiddleware(URLRouter(routing.sockets))),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await startup.ensure_started()
    await router(scope, receive, send)
