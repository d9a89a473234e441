"""Seeded draws that are the same on every Python. The `random` module promises that only for `random()`."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    def __init__(self, *seed: object) -> None:
        self._key = sha256("\0".join(map(str, seed)).encode("utf-8", "surrogatepass")).digest()
        self._draws = 0

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        self._draws += 1
        digest = sha256(self._key + self._draws.to_bytes(8, "big")).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """`count` of the items, in their own order."""
        chosen = sorted(range(len(items)), key=lambda _: self.between(0, 2**64))[:count]
        return [items[index] for index in sorted(chosen)]

    def with_digits(self, fewest: int, most: int) -> int:
        """A number of so many digits, each length being as likely as another."""
        digits = self.between(fewest, most)
        return self.between(10 ** (digits - 1), 10**digits - 1)
