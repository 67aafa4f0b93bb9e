"""Translates in templates: `{% t "Hello, {name}." name=name %}`, and `tn` for plurals.

A value may be markup, as `name|bdi` is. Other values, and the sentence itself, stay text.
"""

import html
from typing import Any

from django import template
from django.template import Context
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from languages import current, messages
from languages.checks import PLACE

register = template.Library()
register.simple_tag(current.language)


@register.simple_tag(takes_context=True)
def t(context: Context, text: str, /, **values: Any) -> str:
    return _fill(context, str(messages.Message(text)), values)


@register.simple_tag(takes_context=True)
def tn(context: Context, one: str, many: str, /, **values: Any) -> str:
    form = messages.Message(one, plural=many, values={"count": values["count"]})
    return _fill(context, str(form), values)


@register.filter
def bdi(name: str) -> SafeString:
    """Set a name apart, so that its direction of writing cannot disturb the sentence."""
    return format_html("<bdi>{}</bdi>", name)


def _fill(context: Context, sentence: str, values: dict[str, Any]) -> str:
    if not context.autoescape:
        return str(PLACE.sub(lambda at: str(values.get(at[1], at[0])), sentence))
    text = html.escape(sentence, quote=False).replace('"', "&quot;")
    filled = PLACE.sub(lambda at: conditional_escape(values.get(at[1], at[0])), text)
    return mark_safe(filled)
