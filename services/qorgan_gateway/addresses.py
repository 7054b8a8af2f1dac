"""Who counts as one client, for the limits by address."""

from ipaddress import IPv6Address, IPv6Network

SUBSCRIBER_PREFIX = 64
"""One IPv6 subscriber can use any address in a network of this size."""


def counted_as(address: str) -> str:
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), SUBSCRIBER_PREFIX), strict=False))
