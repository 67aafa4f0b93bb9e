"""Translates in templates: `{% t "Hello, {name}." name=name %}`, and `tn` for plurals."""

from django import template

from languages import current, messages

register = template.Library()
register.simple_tag(messages.t)
register.simple_tag(messages.tn)
register.simple_tag(current.language)
