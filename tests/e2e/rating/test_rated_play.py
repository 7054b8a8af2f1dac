async def test_a_new_installation_answers(stack, guest):
    me = await guest(stack.url)
    assert (await me.profile(me.player.id)).rating is None
    assert (await me.leaderboard()).me is None
    assert (await me.rating_history(me.player.id)).entries == []
    stack.cli("rebuild", "ratings")
