from typing import Any, cast

from django.urls import path

from games.live.consumers import TableConsumer
from games.live.page_socket import PageConsumer

sockets: list[Any] = [
    path("table/<slug:key>/socket/", cast(Any, TableConsumer.as_asgi()), name="table-socket"),
    path(
        "live/<slug:kind>/<slug:key>/socket/", cast(Any, PageConsumer.as_asgi()), name="live-socket"
    ),
]
urlpatterns = sockets  # for `reverse`
