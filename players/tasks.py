"""The recurring jobs of accounts."""

from liarsdice_server.process.background import DELIVERY_QUEUE, Job
from players.services import tokens

JOBS = (Job("expire_tokens", tokens.forget_expired, seconds=3600, queue=DELIVERY_QUEUE),)
