"""Spreads pieces of work over processes, and hands back their results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")


@contextmanager
def results_of(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], *, jobs: int
) -> Iterator[Iterator[Result]]:
    if jobs == 1:
        yield map(work, pieces)
        return
    context = get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with watched, held, ProcessPoolExecutor(jobs, context, _start, (watched,)) as pool:
        try:
            futures = deque(pool.submit(work, piece) for piece in pieces)
            # A result may be large, so none is kept once it has been handed back.
            yield (futures.popleft().result() for _ in pieces)
        except BaseException:
            held.close()
            raise


def _start(watched: Connection) -> None:
    """A worker ends when the pipe closes, even if its bot is stuck or its parent was killed."""

    def end_with_pipe() -> None:
        watched.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=end_with_pipe, daemon=True).start()
