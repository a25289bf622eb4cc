import pytest

from bot.registration import same_commands
from tests.wire.payloads import registered


def wound(option=(), **changes):
    severity = {"type": 4, "name": "severity", "description": "How deep.", "required": False}
    return {
        "type": 1,
        "name": "wound",
        "description": "Record a wound.",
        "options": [{**severity, **dict(option)}],
        "nsfw": False,
        "dm_permission": True,
        "default_member_permissions": None,
        "contexts": None,
        **changes,
    }


def test_the_order_of_commands_does_not_matter():
    ours = [wound(), wound(name="heal")]
    assert same_commands(ours, [registered(command) for command in reversed(ours)])


@pytest.mark.parametrize(
    "changed",
    [
        wound(name="injure"),
        wound(description="Note a wound."),
        wound(options=[]),
        wound(contexts=[0]),
        wound(dm_permission=False),
        wound(default_member_permissions=0),
        wound({"type": 3}),
        wound({"required": True}),
        wound({"autocomplete": True}),
        wound({"min_value": 0}),
        wound({"choices": [{"name": "light", "value": 1}]}),
    ],
)
def test_a_change_is_noticed_until_it_has_been_registered(changed):
    assert not same_commands([changed], [registered(wound())])
    assert not same_commands([wound()], [registered(changed)])
    assert same_commands([changed], [registered(changed)])
