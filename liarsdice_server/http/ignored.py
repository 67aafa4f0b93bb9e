"""Names the query parameters that a route does not take, since a misspelt one changes nothing."""

from urllib.parse import parse_qsl, quote

from django.http import HttpRequest

HEADER = "X-Ignored-Parameters"
MOST_NAMED, LONGEST_NAME = 10, 40


def parameters(request: HttpRequest) -> str:
    """Return the header's value. Names are percent-encoded and cut short, so none can break it."""
    query, match = request.META.get("QUERY_STRING"), request.resolver_match
    if not (query and match):
        return ""
    handler = getattr(getattr(match.func, "view_class", None), str(request.method).lower(), None)
    model = getattr(getattr(handler, "operation", None), "query", None)
    taken = model.fields_by_name() if model else ()
    given = dict(parse_qsl(query.encode("latin-1").decode(), keep_blank_values=True))
    unknown = [name for name in given if name and name not in taken][:MOST_NAMED]
    return ", ".join(quote(name[:LONGEST_NAME], safe="") for name in unknown)
