"""Filters that put audit entries and codes into words."""

from django import template

from dashboard import wording

register = template.Library()
register.filter(wording.deed)
register.filter(wording.particulars)
register.filter(wording.plain)
register.filter(wording.tournament_of)
register.filter(wording.app_of)
