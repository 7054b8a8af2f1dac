"""The hash chain of a match, and the signature on its ending."""

from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

GENESIS = bytes(32)
_PURPOSE = b"qorgan-seal-1:"


def link(previous: bytes, payload: bytes) -> bytes:
    return sha256(previous + payload).digest()


class Signer:
    """Anyone can recompute a bare chain, so its last link is signed with a key kept outside Postgres."""

    def __init__(self, key_hex: str) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(key_hex))
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, last_hash: bytes) -> bytes:
        return self._key.sign(_PURPOSE + last_hash)


def is_signed_by(public_key_hex: str, last_hash: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key_hex)).verify(
            signature, _PURPOSE + last_hash
        )
    except InvalidSignature:
        return False
    return True
