"""The hash chain of a match, and the signature on its ending."""

from hashlib import sha256

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

GENESIS = bytes(32)
_PURPOSE = b"qorgan-seal-1:"


def link(previous: bytes, payload: bytes) -> bytes:
    return sha256(previous + payload).digest()


class Signer:
    """Anyone can recompute a bare chain, so its last link is signed with a key kept outside Postgres."""

    def __init__(self, key_hex: str) -> None:
        self._key = SigningKey(bytes.fromhex(key_hex))
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, last_hash: bytes) -> bytes:
        return self._key.sign(_PURPOSE + last_hash).signature


def is_signed_by(public_key_hex: str, last_hash: bytes, signature: bytes) -> bool:
    try:
        # In one piece, so that a signature of the wrong length is just another bad one.
        VerifyKey(bytes.fromhex(public_key_hex)).verify(signature + _PURPOSE + last_hash)
    except BadSignatureError:
        return False
    return True
