"""Lets an app call code in the apps above it, which it may not import."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Hook(Generic[Arguments, Result]):
    """A typed list of functions. It is declared where it is called, and filled in `apps.py`."""

    def __init__(self) -> None:
        self.functions: list[Callable[Arguments, Result]] = []

    def add(self, function: Callable[Arguments, Result], *, first: bool = False) -> None:
        self.functions.insert(0 if first else len(self.functions), function)

    def call_all(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Result]:
        return [function(*args, **kwargs) for function in self.functions]

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Call a hook that exactly one app fills."""
        [function] = self.functions
        return function(*args, **kwargs)
