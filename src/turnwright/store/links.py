"""The links that let people into a shared table. Only a hash of each secret is kept."""

import hashlib
import secrets
from typing import Literal, NamedTuple

from turnwright.store.database import Store

Role = Literal["master", "player", "spectator"]


class Link(NamedTuple):
    digest: str
    id: str  # the encounter's
    role: Role
    name: str  # a player's character


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find(store: Store, secret: str) -> Link | None:
    rows = store.select("SELECT * FROM links WHERE digest = ?", digest_of(secret))
    return Link(*rows[0]) if rows else None


def links_of(store: Store, id: str) -> list[Link]:
    return [Link(*row) for row in store.select("SELECT * FROM links WHERE id = ?", id)]


def issue(store: Store, id: str, seats: list[tuple[Role, str]]) -> dict[str, str]:
    """A new secret for each seat, in place of any earlier one. The secrets, by their digests."""
    made = [(new_secret(), role, name) for role, name in seats]
    with store.transaction() as db:
        rows = [(digest_of(secret), id, role, name) for secret, role, name in made]
        db.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?)", rows)
    return {digest_of(secret): secret for secret, _, _ in made}


def revoke(store: Store, id: str, role: Role, name: str, erase: bool = False) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM links WHERE id = ? AND role = ? AND name = ?", (id, role, name))
        if erase:
            db.execute("INSERT INTO erasures DEFAULT VALUES")
    store.finish_erasing()
