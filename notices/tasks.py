"""The outbox's recurring jobs."""

from liarsdice_server.process.background import DELIVERY_QUEUE, Job
from notices import courier, looks

JOBS = (
    Job("deliver", courier.deliver, seconds=1, queue=DELIVERY_QUEUE, takes_nudges=True),
    Job("forget_looks", looks.forget_old, seconds=600, queue=DELIVERY_QUEUE),
)
