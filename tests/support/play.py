"""Playing through the public API."""

from qorgan_client.board import best_cells


async def start_friendly(host, guest, turn_seconds=None):
    """Returns the match, and the two clients by seat."""
    match = await guest.accept((await host.invite(turn_seconds)).code)
    return match, by_seat(match, host, guest)


def by_seat(match, *clients):
    return [next(client for client in clients if client.player.id == player.id) for player in match.players]


async def take_turn(match, client, words):
    cells = best_cells(match, words)
    return await (client.play(match, cells) if cells else client.pass_turn(match))


async def play_to_the_end(match, seats, words):
    words = [word for word in words if set(word) <= set(match.letters)]
    while match.result is None:
        match = await take_turn(match, seats[match.to_move], words)
    return match
