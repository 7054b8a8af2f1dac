import json

from qorgan_client import Client
from tests.support.refusals import refusal_of


async def test_an_operator_makes_a_test_account_and_bans_it(stack):
    made = json.loads(stack.cli("player", "create-test", "Сынақшы", "--json").stdout)
    desk = json.loads(stack.cli("operator", "add", "accounts-desk", "--json").stdout)
    assert made["url"] == f"{stack.url}/#token={made['token']}"
    assert desk["url"] == f"{stack.url}/admin#token={desk['token']}"

    async with Client(stack.url, made["token"]) as player, Client(stack.url, desk["token"]) as operator:
        me = await player.me()
        assert (me.id, me.registered) == (made["player"]["id"], True)
        assert (
            "banned" in stack.cli("player", "ban", me.id, "--reason", "trial", "--operator", "shell").stdout
        )
        assert await refusal_of(player.me()) == (403, "banned")
        assert (await operator.describe_player(me.id)).bans[0].operator == "shell"
        assert me.id in stack.cli("player", "find", "сынақшы", "--banned").stdout

        stack.cli("operator", "remove", "accounts-desk")
        assert await refusal_of(operator.operator()) == (401, "unauthorized")
