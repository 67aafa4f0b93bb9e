"""Sentences in each reader's language, from gettext catalogues. It has no Django."""
