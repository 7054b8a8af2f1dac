"""What the bot says. It is plain text, so nothing in a player's name is markup."""

import re
from datetime import datetime
from typing import Literal

from msgspec import Struct

Kind = Literal["welcome", "invitation", "turn"]

_WORDING: dict[Kind, tuple[str, str, str]] = {
    "welcome": ("Қорғанға қош келдіңіз! Сөз құрап, тақтаны иеленіңіз.", "Ойнау", "/"),
    "invitation": ("«{name}» сізді ойынға шақырады.", "Шақыруды ашу", "/invite/{subject}"),
    "turn": ("Сіздің кезегіңіз. Қарсыласыңыз: «{name}».", "Жүріс жасау", "/match/{subject}"),
}
# Even in plain text, Telegram makes links of addresses, @names and /commands.
_MAKES_A_LINK = re.compile(r"[@/]|\.(?=\w)")


class Message(Struct, frozen=True):
    chat_id: int
    kind: Kind
    subject: str
    """An invitation's code, or a match's id."""
    version: int
    """Only a higher one is news: the match's `seq`, or the id of the update that is answered."""
    about: str | None
    """The other player."""
    expires_at: datetime


def compose(message: Message, name: str, public_url: str) -> dict[str, object]:
    """The parameters of `sendMessage`."""
    text, label, path = _WORDING[message.kind]
    url = public_url.rstrip("/") + path.format(subject=message.subject)
    return {
        "chat_id": message.chat_id,
        "text": text.format(name=_MAKES_A_LINK.sub("·", name)),
        "reply_markup": {"inline_keyboard": [[{"text": label, "web_app": {"url": url}}]]},
    }
