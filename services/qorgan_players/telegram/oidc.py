"""Telegram sign-in for an ordinary browser: OpenID Connect's code flow, with PKCE.

Nothing is stored between the start and the finish. The browser keeps a random secret, from which the state,
the nonce and the PKCE verifier are derived, so any replica can finish and no other browser can.
"""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self
from urllib.parse import urlencode

import httpx
import msgspec
import structlog
from joserfc import jwk, jws, jwt
from joserfc.errors import JoseError

from qorgan_contracts.players import OidcBody, OidcStart, TelegramId
from qorgan_contracts.problems import Problem
from qorgan_players.telegram import setup
from qorgan_players.telegram.bot_api import tls
from qorgan_players.telegram.launch_data import TelegramUser
from qorgan_runtime.settings import Settings

log = structlog.get_logger()

_SCOPES = "openid profile telegram:bot_access"
_ALGORITHMS = ["RS256", "ES256"]
_CLOCK_SKEW_SECONDS = 60
_ANSWER_SECONDS = 5


class _Tokens(msgspec.Struct):
    id_token: str


class _KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


class _Claims(msgspec.Struct):
    id: TelegramId
    """The id that launch data gives too. `sub` is another number."""
    name: str = ""


def _base64(digest: bytes) -> str:
    return urlsafe_b64encode(digest).rstrip(b"=").decode()


@dataclass(frozen=True)
class OidcClient:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    redirect_uri: str

    @classmethod
    def of(cls, settings: Settings) -> Self:
        if not settings.telegram_client_id or not settings.telegram_client_secret:
            raise setup.not_configured()
        issuer, page = settings.telegram_issuer.rstrip("/"), f"{settings.public_url.rstrip('/')}/"
        return cls(issuer, settings.telegram_client_id, settings.telegram_client_secret, page)

    def start(self) -> OidcStart:
        secret = secrets.token_urlsafe(32)
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": self.redirect_uri,
            "scope": _SCOPES,
            "state": self._derive("state", secret),
            "nonce": self._derive("nonce", secret),
            "code_challenge": _base64(hashlib.sha256(self._derive("verifier", secret).encode()).digest()),
            "code_challenge_method": "S256",
        }
        return OidcStart(f"{self.issuer}/auth?{urlencode(query)}", secret)

    async def finish(self, answer: OidcBody, now: datetime) -> TelegramUser:
        if not hmac.compare_digest(answer.state.encode(), self._derive("state", answer.secret).encode()):
            raise Problem(401, "wrong_browser", "This sign-in began in another browser. Begin again.")
        try:
            id_token, keys = await self._exchange(answer)
            claims = self._verify(id_token, keys, answer.secret, now)
        except httpx.HTTPError as error:
            log.warning("Telegram did not finish a sign-in", error=repr(error))
            raise Problem(503, "telegram_unavailable", "Telegram did not answer. Try again soon.") from None
        except (JoseError, ValueError, msgspec.DecodeError) as error:
            log.info("sign-in refused", error=repr(error))
            raise Problem(401, "oidc_failed", "Telegram did not confirm this sign-in. Begin again.") from None
        return TelegramUser(claims.id, claims.name, allows_write_to_pm=True)

    def _derive(self, purpose: str, secret: str) -> str:
        return _base64(hmac.digest(self.client_secret.encode(), f"{purpose}:{secret}".encode(), "sha256"))

    async def _exchange(self, answer: OidcBody) -> tuple[str, _KeySet]:
        """The keys are read each time: a browser signs in once in months, and no rotation can catch us."""
        form = {
            "grant_type": "authorization_code",
            "client_id": self.client_id,
            "code": answer.code,
            "redirect_uri": self.redirect_uri,
            "code_verifier": self._derive("verifier", answer.secret),
        }
        async with httpx.AsyncClient(base_url=self.issuer, timeout=_ANSWER_SECONDS, verify=tls()) as http:
            tokens = await http.post("/token", data=form, auth=(self.client_id, self.client_secret))
            if tokens.is_client_error:
                raise ValueError(f"the token endpoint answered {tokens.status_code}")
            id_token = msgspec.json.decode(tokens.raise_for_status().content, type=_Tokens).id_token
            keys = (await http.get("/.well-known/jwks.json")).raise_for_status()
        return id_token, msgspec.json.decode(keys.content, type=_KeySet)

    def _verify(self, id_token: str, key_set: _KeySet, secret: str, now: datetime) -> _Claims:
        # Only the named key is imported: the set holds others, of kinds that a library may refuse.
        key_id = jws.extract_compact(id_token.encode()).headers().get("kid")
        key = next((key for key in key_set.keys if key.get("kid") == key_id), None)
        if key is None:
            raise ValueError("the token names no key of the issuer's")
        claims = jwt.decode(id_token, jwk.import_key(key), _ALGORITHMS).claims
        jwt.JWTClaimsRegistry(
            int(now.timestamp()),
            _CLOCK_SKEW_SECONDS,
            iss={"essential": True, "value": self.issuer},
            aud={"essential": True, "value": self.client_id},
            exp={"essential": True},
            # Telegram may not echo it. PKCE ties the code to the browser either way.
            nonce={"value": self._derive("nonce", secret)},
        ).validate(claims)
        return msgspec.convert(claims, _Claims, strict=False)
