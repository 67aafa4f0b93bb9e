"""What a club asks of its seasons. Each runs under the club's lock."""

from clubs.models import Club
from liarsdice_server.hooks import Hook

# It is being closed, and its tournaments are about to be cancelled.
closing: Hook[[Club], None] = Hook()
# An operator is resetting its name and description, or it is being closed.
erasing_words: Hook[[Club], None] = Hook()
# Returns the further words that a report of the club keeps a copy of.
words_of: Hook[[Club], list[str]] = Hook()
