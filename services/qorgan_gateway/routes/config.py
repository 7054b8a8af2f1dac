"""How this installation is set up."""

from qorgan_contracts.players import Config
from qorgan_gateway.call import Call
from qorgan_gateway.routing import get
from qorgan_runtime import directory


@get("/config", operation_id="get_config")
async def get_config(request: Call) -> Config:
    """The ways to sign in, the Telegram bot's username, and the length of a rated or bot turn."""
    return Config(*await directory.telegram_setup(request.service.db), request.service.settings.turn_seconds)


API = [get_config]
