"""A value from an export, not yet trusted, that knows its own place in the file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from games.verify.faults import Wrong, quoted
from games.verify.optional import left_out

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Claim:
    value: Any
    path: str = ""

    def __getitem__(self, key: str) -> "Claim":
        path = f"{self.path}.{key}" if self.path else key
        if not self.has(key):
            raise Wrong(f"{path} is missing.")
        return Claim(self.value[key], path)

    def has(self, key: str) -> bool:
        return key in self.members()

    def members(self) -> dict[str, Any]:
        return self._typed(dict, "an object")

    def items(self) -> list["Claim"]:
        values = self._typed(list, "a list")
        return [Claim(value, f"{self.path}[{index}]") for index, value in enumerate(values)]

    def text(self) -> str:
        return self._typed(str, "text")

    def whole(self) -> int:
        return self._typed(int, "a whole number")

    def within(self, least: int, most: int) -> int:
        if not least <= self.whole() <= most:
            raise self.wrong(f"it must be from {least} to {most}")
        return self.whole()

    def seat(self, seated: int) -> int:
        if not 0 <= self.whole() < seated:
            raise self.wrong("nobody sits there")
        return self.whole()

    def moment(self) -> datetime:
        try:
            moment = datetime.fromisoformat(self.text())
        except ValueError:
            raise self.wrong("it must be a time, such as 2027-03-01T19:00:00Z") from None
        if moment.tzinfo is None:
            raise self.wrong("it must have a time zone")
        return moment

    def digest(self) -> str:
        return self._matching("[0-9a-f]{64}", "64 lower-case hex digits")

    def entropy(self) -> str:
        return self._matching("[0-9a-f]{0,64}", "up to 64 lower-case hex digits")

    def must_be(self, expected: object, source: str = "the replay gives") -> None:
        """Objects may hold more keys than expected, since the format can grow."""
        if isinstance(expected, Mapping):
            for key, value in expected.items():
                self[key].must_be(value, "the seed deals" if key == "hands" else source)
            if len(self.members()) > len(expected):
                self._must_not_claim(left_out(expected.keys()), source)
        elif isinstance(expected, list):
            items = self.items()
            for item, value in zip(items, expected, strict=False):
                item.must_be(value, source)
            if len(items) != len(expected):
                raise Wrong(f"{self.path} lists {len(items)}, but {source} {len(expected)}.")
        # Python takes true for 1.
        elif type(self.value) is not type(expected) or self.value != expected:
            raise self.wrong(f"{source} {quoted(expected)}")

    def wrong(self, objection: str) -> Wrong:
        return Wrong(f"{self.path} is {quoted(self.value)}, but {objection}.")

    def _must_not_claim(self, keys: Iterable[str], source: str) -> None:
        """Null, false and an empty list claim nothing."""
        for key in sorted(keys):
            if (value := self.value.get(key)) is not False and value not in (None, []):
                raise self[key].wrong(f"{source} none")

    def _typed(self, kind: type[T], name: str) -> T:
        if type(self.value) is not kind:
            raise self.wrong(f"it must be {name}")
        return self.value

    def _matching(self, pattern: str, name: str) -> str:
        if not re.fullmatch(pattern, self.text()):
            raise self.wrong(f"it must be {name}")
        return self.text()
