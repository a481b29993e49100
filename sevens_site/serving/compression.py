"""Compressed pages, with or without a proxy. Django pads each by a random length against BREACH."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("image/png", "image/webp")):
            return response  # compressed already
        return super().process_response(request, response)
