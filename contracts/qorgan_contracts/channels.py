"""The three ways in which services talk: requests, topics and numbered feeds."""

from dataclasses import dataclass

from msgspec import Struct


class Request[T](Struct, frozen=True):
    """A question that one replica of a service answers with a `T`. Its tag is its NATS subject."""


@dataclass(frozen=True)
class Topic[T]:
    """News on a NATS subject. Whoever is away misses it, so nothing may depend on it alone."""

    subject: str
    type: type[T]
    summary: str


@dataclass(frozen=True)
class Feed[T]:
    """A published table `(position, at, payload)`, numbered from 1 in commit order with no gaps."""

    table: str
    type: type[T]
    summary: str

    @property
    def subject(self) -> str:
        """Where an empty message wakes the feed's followers."""
        return f"feed.{self.table}"
