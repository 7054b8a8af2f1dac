"""Who is here now. Gateways are asked when it matters, so an idle player costs nothing."""

from msgspec import Struct

from qorgan_contracts.channels import Request


class Present(Struct, frozen=True):
    players: list[str]


class WhoIsPresent(Request[Present], tag="gateway.who_is_present", frozen=True):
    """Every gateway answers with those of `players` who have a visible page or made a request lately."""

    players: list[str]
