from typing import Any, cast

from django.urls import path

from games.live.consumers import TableConsumer

sockets: list[Any] = [
    path("table/<slug:key>/socket/", cast(Any, TableConsumer.as_asgi()), name="table-socket")
]
urlpatterns = sockets  # for `reverse`
