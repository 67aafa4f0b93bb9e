"""Fills in a real server's dashboard forms over HTTP, which costs far less than a browser."""

from html.parser import HTMLParser

from tests.support.clients import PASSWORD, http_client


class _Defaults(HTMLParser):
    """Collects what a browser would send if nobody touched the page's fields."""

    def __init__(self, html):
        super().__init__()
        self.fields, self._select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        value = attrs.get("value") or ""
        if tag == "select":
            self._select = attrs.get("name")
        elif tag == "option" and ("selected" in attrs or self._select not in self.fields):
            self.fields[self._select] = value
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.fields[attrs["name"]] = value
            elif "checked" in attrs:
                self.fields[attrs["name"]] = value or "on"


class Operator:
    def __init__(self, url, username):
        self.username = username
        self.http = http_client(base_url=url, timeout=30)
        self.submit("/admin/login/", username=username, password=PASSWORD)

    def submit(self, path, **fields):
        form = self.http.get(path)
        assert form.status_code == 200, path
        answer = self.http.post(path, data=_Defaults(form.text).fields | fields)
        assert answer.status_code == 302, answer.text

    def act(self, action, subject=None):
        self.submit(action_path(action, subject), reason="A test")


def action_path(action, subject):
    return f"/admin/act/{action}/{subject}/" if subject else f"/admin/act/{action}/"
