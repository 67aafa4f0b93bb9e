"""Opens the routes that take a token, and never a cookie, to pages on any origin."""

import re

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase


def headers_for(path: str) -> dict[str, str]:
    """The same for every caller, so an answer need not vary by Origin."""
    if not re.match(settings.CORS_URLS_REGEX, path):
        return {}
    return {
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Expose-Headers": ", ".join(settings.CORS_EXPOSE_HEADERS),
    }


class AnyOriginMiddleware(CorsMiddleware):
    def add_response_headers(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method == "OPTIONS":
            return super().add_response_headers(request, response)
        for name, value in headers_for(request.path_info).items():
            response[name] = value
        return response
