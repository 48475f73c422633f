"""API tokens, which are shown once and stored only as a digest."""

import hashlib
import secrets

from games.engine.errors import Malformed, TooLarge, Unauthenticated
from games.models import Player, Token
from games.services.players.players import withdraw_access
from games.services.visitors import BANNED

MAX_TOKENS = 20
MAX_LABEL = 40


def issue(player: Player, label: str = "") -> str:
    label = " ".join(label.split())
    if len(label) > MAX_LABEL or not label.isprintable():
        raise Malformed(f"Give the token a label of at most {MAX_LABEL} printable characters.")
    if player.tokens.count() >= MAX_TOKENS:
        raise TooLarge(f"You have {MAX_TOKENS} tokens. Revoke one before you make another.")
    secret = "rf_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=_digest(secret), label=label)
    return secret


def revoke(player: Player, token_id: int) -> None:
    player.tokens.filter(id=token_id).delete()
    withdraw_access(player)


def bearer(authorization: str) -> Player:
    """The player that an `Authorization` header names."""
    scheme, _, secret = authorization.partition(" ")
    players = Player.objects.filter(tokens__digest=_digest(secret.strip()))
    if scheme.lower() == "bearer" and (player := players.first()):
        if not player.is_active:
            raise Unauthenticated(BANNED)
        return player
    raise Unauthenticated(
        "That token is wrong or has been revoked. Send a good one as 'Authorization: Bearer TOKEN'."
    )


def _digest(secret: str) -> str:
    # A token is 256 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
