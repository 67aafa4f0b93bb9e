"""The little that differs between the two clients by more than `async` and `await`."""

from asyncio import Lock, sleep
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from contextlib import AbstractAsyncContextManager, aclosing
from functools import wraps
from inspect import isawaitable
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar, cast

__all__ = ["Items", "Lock", "Returned", "aclosing", "opening", "settled", "sleep"]

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound=AbstractAsyncContextManager[Any])

Items: TypeAlias = AsyncGenerator[T, None]
# What a caller's own function may return.
Returned: TypeAlias = T | Awaitable[T]


async def settled(returned: Returned[T]) -> T:
    return cast(T, await returned if isawaitable(returned) else returned)


class Opening(Generic[C]):
    """A client on its way: `await` it, or use it in `async with`."""

    def __init__(self, coming: Awaitable[C]) -> None:
        self._coming = coming

    def __await__(self) -> Generator[Any, None, C]:
        return self._coming.__await__()

    async def __aenter__(self) -> C:
        self._client = await self._coming
        return self._client

    async def __aexit__(self, *exc_info: Any) -> None:
        await self._client.__aexit__(*exc_info)


def opening(make: Callable[P, Awaitable[C]]) -> Callable[P, Opening[C]]:
    @wraps(make)
    def open_client(*args: P.args, **kwargs: P.kwargs) -> Opening[C]:
        return Opening(make(*args, **kwargs))

    return open_client
