"""What players may read of how a delivery went, stored as a reason and then any HTTP status.

A result that only operators read, such as a mail server's refusal, is stored in their English.
"""

from languages.messages import Message, because, in_english
from liarsdice_server.network import outgoing

_sentences: dict[str, Message] = {}


def _stored(sentence: Message) -> str:
    assert sentence.reason is not None
    _sentences[sentence.reason] = sentence
    return sentence.reason


for _cause in outgoing.CAUSES:
    _stored(_cause)
_ANSWERED = _stored(because("receiver_answered", "HTTP {status}"))
OUR_FAULT = _stored(because("sending_failed", "The server failed to send it"))
PAUSED = _stored(because("receiver_paused", "The receiver asked for a pause"))
WAITING = _stored(because("earlier_message_waiting", "Waiting for an earlier message"))
OVERTAKEN = _stored(because("later_messages_sent", "Later messages have been sent"))
WEBHOOK_REMOVED = _stored(because("webhook_removed", "The webhook was removed"))
WEBHOOK_DISABLED = _stored(because("webhook_disabled", "The webhook is disabled"))
ACCOUNT_STOPPED = _stored(because("recipient_stopped", "The account is suspended or closed"))
# Why a webhook is disabled.
RECEIVER_GONE = _stored(because("receiver_gone", "The receiver answered 410 Gone."))
DAY_OF_FAILURES = _stored(because("day_of_failures", "Nothing could be delivered for a day."))


def answered(status: int) -> str:
    return f"{_ANSWERED} {status}"


def sentence(stored: str) -> Message:
    reason, _, status = stored.partition(" ")
    if reason not in _sentences:
        return in_english(stored)
    return _sentences[reason](status=int(status)) if status else _sentences[reason]
