"""No event reaches a player until someone has said what of it they may know."""

import pytest

from rules.play import events as ev
from rules.views import secrecy


class Whispered(ev.About, frozen=True, tag="whispered"):
    password: str


@pytest.mark.parametrize("tell", [secrecy.for_players, secrecy.in_sight])
def test_an_event_that_nobody_has_classified_is_never_let_through(tell):
    in_sight = ev.Who(1, "Brom", "", "party", secret=False, hidden=False)
    assert tell([ev.Rearmed(in_sight)]) == (ev.Rearmed(in_sight),)
    with pytest.raises(AssertionError, match="Whispered"):
        tell([Whispered(in_sight, "swordfish")])
