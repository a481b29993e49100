import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sevens_site.settings")
pages = get_asgi_application()

# These need Django to be set up first.
from channels.sessions import SessionMiddlewareStack  # noqa: E402

from games import routing, startup  # noqa: E402
from sevens_site.origin import SameOriginOnly  # noqa: E402
from sevens_site.static_files import with_static_files  # noqa: E402

router = ProtocolTypeRouter(
    {
        "http": with_static_files(pages),
        "websocket": SameOriginOnly(SessionMiddlewareStack(URLRouter(routing.sockets))),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await startup.ensure_started()
    await router(scope, receive, send)
