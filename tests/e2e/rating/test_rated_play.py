import asyncio
import json

from qorgan_client import Client
from qorgan_contracts.rating import RatingChanged
from tests.support.play import by_seat, play_to_the_end
from tests.support.telegram import launch_data


async def test_two_players_queue_play_see_their_ratings_and_a_rematch_changes_nothing(stack, words):
    async with Client(stack.url) as one, Client(stack.url) as other:
        await one.sign_in_with_telegram(launch_data())
        await other.sign_in_with_telegram(launch_data())
        assert (await one.profile(one.player.id)).rating is None
        async with one.socket() as first, other.socket() as second:
            match, _ = await asyncio.gather(one.rated_match(0.05), other.rated_match(0.05))
            assert (await one.match_rating(match.id)).status == "in_play"
            match = await play_to_the_end(match, by_seat(match, one, other), words)
            notices = [await socket.next(RatingChanged) for socket in (first, second)]

        sides = (await one.match_rating(match.id)).players
        assert [round(side.after.value) for side in sides] == [[1741, 1259], [1259, 1741]][
            match.result.winner
        ]
        profiles = [await one.profile(side.player) for side in sides]
        assert {p.id: p.rating for p in profiles} == {notice.player: notice.after for notice in notices}
        assert (await one.leaderboard()).me.rating == notices[0].after

        await one.rematch(match.id)
        rematch = await one.match((await other.rematch(match.id)).match)
        await one.resign(rematch)
        assert (await one.match_rating(rematch.id)).reason == "friendly_match"
        rebuilt = json.loads(stack.cli("rebuild", "ratings", "--json").stdout)
        assert (rebuilt["matches_corrected"], rebuilt["players_corrected"]) == (0, 0)
        assert [await one.profile(side.player) for side in sides] == profiles
        assert json.loads(stack.cli("rebuild", "analytics", "--json").stdout)["rating_changes"] >= 2
