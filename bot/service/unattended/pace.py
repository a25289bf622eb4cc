"""Choosing what happens by itself in an encounter."""

from typing import Literal

from msgspec.structs import replace

from bot.service import access
from bot.service.playing import Played, carry_out
from bot.service.seat import NO_CHARACTER, Seat
from bot.service.unattended.sequels import keep
from bot.storage.records import Pace
from rules.errors import RuleError


def change(seat: Seat, monsters: Literal["gm", "auto"] | None) -> Played:
    seat.require_gm()
    old = seat.record.moderation.pace
    new = Pace(monsters=monsters or old.monsters)
    keep(seat, replace(seat.record.moderation, pace=new, held=()))
    return carry_out(seat, seat.record, [], f"set the pace: monsters {new.monsters}")


def play_on(seat: Seat) -> None:
    """Anyone in the fight may let the bot play its next round."""
    access.check_may_play(seat)
    if not (seat.mine or seat.is_gm):
        raise RuleError(NO_CHARACTER)
    seat.attend(seat.record)
