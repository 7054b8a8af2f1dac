"""Ratings."""

from msgspec import Struct


class RatingChanged(Struct, tag="rating_changed", frozen=True):
    match: str


RatingNotice = RatingChanged
