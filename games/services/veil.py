"""Who may see which cards. Everything that leaves the server asks this module first."""

from collections.abc import Collection

from django.conf import settings

from games.engine.cards import Deck
from games.engine.errors import Conflict, Veiled
from games.models import Game, Player, Race

# A player's id, or None for a visitor who is nobody yet.
Viewer = str | None


def rankable(race: Race, viewers: Collection[Viewer]) -> set[Viewer]:
    """Those of the viewers who can still be ranked in the race."""
    if race.closed_at:
        return set()
    ids = [viewer for viewer in viewers if viewer]
    entries: dict[Viewer, str] = {}
    if ids:
        dealt = race.entries.filter(player__in=ids, game__isnull=False)
        entries.update(dealt.values_list("player", "game__status"))
    found = {viewer for viewer, status in entries.items() if status == Game.Status.PLAYING}
    if race.takes_entries:
        found |= set(viewers) - set(entries)
        if outside := set(ids) - set(entries):
            found -= set(race.peeks.filter(player__in=outside).values_list("player", flat=True))
    return found


def veiled(race: Race, viewers: Collection[Viewer]) -> set[Viewer]:
    """Those of the viewers who may see no cards of the race but their own."""
    found = rankable(race, viewers)
    if settings.RANKFILE_INVITATION_ONLY and not race.closed_at:
        members = Player.objects.filter(id__in=viewers, username__isnull=False)
        found |= set(viewers) - set(members.values_list("id", flat=True))
    return found


def veiled_in(race_id: str, viewers: Collection[Viewer]) -> set[Viewer]:
    return veiled(Race.objects.get(id=race_id), viewers)


def hides_race(race: Race | None, viewer: Viewer) -> bool:
    return race is not None and bool(veiled(race, [viewer]))


def hides(game: Game, viewer: Viewer) -> bool:
    return game.player_id != viewer and hides_race(game.race, viewer)


def hidden_from_each(
    games: Collection[Game], viewers: Collection[Viewer]
) -> dict[Viewer, frozenset[str]]:
    """For each viewer the ids of the games that are veiled, asking once for each open race."""
    kept_out = {race.id: veiled(race, viewers) for race in {game.race for game in games} if race}
    guarded = [(game.id, game.player_id, kept_out[game.race_id]) for game in games if game.race_id]
    return {
        viewer: frozenset(id for id, owner, out in guarded if viewer in out and viewer != owner)
        for viewer in viewers
    }


def public_deal(game: Game) -> str | None:
    if game.race is None:
        return game.deal or None
    return race_deal(game.race)


def race_deal(race: Race) -> str | None:
    return race.deal if race.closed_at else None


def require_lifted(race: Race | None, viewer: Viewer) -> None:
    if not hides_race(race, viewer):
        return
    if settings.RANKFILE_INVITATION_ONLY:
        raise Veiled("Until this race closes, its cards are for members who have raced or peeked.")
    raise Veiled(
        "You can still be ranked in this race, so its cards are hidden from you. "
        'Play your ranked game to its end, or choose "Show me the cards".'
    )


def require_ended(game: Game, viewer: Viewer) -> None:
    """Studying a game or playing on from it tells of cards, even where it is one's own."""
    require_lifted(game.race, viewer)
    if game.status == Game.Status.PLAYING:
        raise Conflict("This game is still being played. Come back when it has ended.")


def keeps_deck(race: Race | None) -> bool:
    """Whether the whole deck, and any line that was found with it, is kept from everyone."""
    return race is not None and not race.closed_at


def require_whole_deck(game: Game, viewer: Viewer) -> None:
    if keeps_deck(game.race):
        raise Veiled("A record holds the whole deck, so it is there once this race has closed.")
    require_ended(game, viewer)


def require_unsealed(race: Race | None) -> None:
    """In a race on one clock, an unranked game would scout the deck for those still playing."""
    if race and race.is_sealed:
        raise Conflict("This race is still being run. You can play its deal once it has closed.")


def race_on(deck: Deck, viewer: Viewer) -> Race | None:
    """The open race that a new unranked game on this deck must belong to."""
    race = Race.objects.filter(closed_at=None, deck=" ".join(deck)).order_by("-dealt").first()
    require_unsealed(race)
    require_lifted(race, viewer)
    return race
