import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qorgan_contracts.problems import Problem
from qorgan_players.telegram.launch_data import launched_by, signed_fields
from tests.conftest import BOT_TOKEN
from tests.support.telegram import launch_data, sign

VECTORS = json.loads((Path(__file__).parents[2] / "fixtures/telegram-vectors.json").read_text())[
    "mini_app_hmac"
]
SIGNED_AT = datetime.fromtimestamp(1650385342, UTC)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_published_vectors(vector):
    if vector["valid"]:
        assert launched_by(vector["init_data"], vector["bot_token"], SIGNED_AT).id in (42, 123456789)
    else:
        with pytest.raises(Problem):
            signed_fields(vector["init_data"], vector["bot_token"])


def test_the_hash_covers_the_signature_field_and_the_users_text_as_it_came():
    fields = {"auth_date": "1650385342", "signature": "c2ln", "user": r'{"id":7,"first_name":"a\/b+c"}'}
    assert launched_by(sign(fields), BOT_TOKEN, SIGNED_AT).first_name == "a/b+c"
    with pytest.raises(Problem, match="not signed"):
        signed_fields(sign(fields).replace("signature=c2ln&", ""), BOT_TOKEN)


def test_a_repeated_field_is_refused():
    with pytest.raises(Problem, match="repeats"):
        signed_fields(f"user=x&{launch_data()}", BOT_TOKEN)


@pytest.mark.parametrize("age", [timedelta(days=1, seconds=1), timedelta(minutes=-6)])
def test_data_from_too_long_ago_or_from_the_future_is_refused(age):
    with pytest.raises(Problem, match="out of date"):
        launched_by(VECTORS[0]["init_data"], BOT_TOKEN, SIGNED_AT + age)


@pytest.mark.parametrize("user", [None, "", "[]", "{}", '{"id":0}', '{"id":1e30}', '{"id":"x"}'])
def test_signed_data_with_no_usable_user_is_refused(user):
    fields = {"auth_date": "1650385342"} | ({} if user is None else {"user": user})
    with pytest.raises(Problem, match="names no user"):
        launched_by(sign(fields), BOT_TOKEN, SIGNED_AT)


@given(st.text())
def test_any_other_text_is_refused_with_a_problem(text):
    with pytest.raises(Problem):
        launched_by(f"hash={text}", BOT_TOKEN, SIGNED_AT)
