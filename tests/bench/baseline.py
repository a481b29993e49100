"""The least that Daphne and Channels can do for a move: a POST fans a constant out to a group.

It has no Django request, no database and no template, and its channel layer never scans.
"""

import sys

import django
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer
from channels.routing import ProtocolTypeRouter
from daphne.server import Server
from django.conf import settings

FRAME = "x" * 7000  # about the size of a real update


class Layer(InMemoryChannelLayer):
    def _clean_expired(self):
        pass


def group(scope):
    return scope["path"].split("/")[2]


class Move(AsyncHttpConsumer):
    async def handle(self, body):
        await self.channel_layer.group_send(group(self.scope), {"type": "moved"})
        await self.send_response(200, b"ok", headers=[(b"Content-Length", b"2")])


class Socket(AsyncWebsocketConsumer):
    async def connect(self):
        await self.channel_layer.group_add(group(self.scope), self.channel_name)
        await self.accept()

    async def moved(self, message):
        await self.send(text_data=FRAME)


def announce():
    print(f"ready at http://127.0.0.1:{server.listening_addresses[0][1]}/", flush=True)


if __name__ == "__main__":
    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "__main__.Layer"}})
    django.setup()
    server = Server(
        ProtocolTypeRouter({"http": Move.as_asgi(), "websocket": Socket.as_asgi()}),
        endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"],
        ready_callable=announce,
    )
    server.run()
