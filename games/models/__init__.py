"""The tables."""

from games.models.analyses import Analysis
from games.models.broadcasts import Cheer, Digest
from games.models.claims import Claim
from games.models.deals import StockedDeal
from games.models.entries import Entry, Peek, RaceEvent, Void
from games.models.games import Game, GameEvent, Review
from games.models.leagues import FormerMember, League, Membership
from games.models.outages import Outage, Pause, Pulse
from games.models.players import DeviceLink, Follow, Invitation, Player, Token
from games.models.races import Race
from games.models.results import LeagueResult, Result, SeasonTotal
from games.models.verdicts import Mark, Verdict

__all__ = [
    "Analysis",
    "Cheer",
    "Claim",
    "DeviceLink",
    "Digest",
    "Entry",
    "Follow",
    "FormerMember",
    "Game",
    "GameEvent",
    "Invitation",
    "League",
    "LeagueResult",
    "Mark",
    "Membership",
    "Outage",
    "Pause",
    "Peek",
    "Player",
    "Pulse",
    "Race",
    "RaceEvent",
    "Result",
    "Review",
    "SeasonTotal",
    "StockedDeal",
    "Token",
    "Verdict",
    "Void",
]
