"""Dice at the table: in /roll, and as an amount or a weapon."""


async def test_roll_shows_labels_comparisons_and_our_spelling(table):
    async def told(dice):
        return (await table.one("roll", dice=dice)).text

    assert "`1` Fire + 2 \\*\\@here\\* = **3**" in await told("1d1[Fire] + 2[*@here*]")
    first, second = (await told("1d1+5>=6; 1d1>=2")).splitlines()[1:]
    assert first == "`1` + 5 = 6 ≥ 6: success, **1**"
    assert second == "`1` ≥ 2: failure, **0**"
    assert (await told("1d20+5 adv")).endswith("To roll two d20s: 2d20kh1+5")
    assert (
        len(await told("20x 9d6kh3ro<2!>4[" + "_" * 200 + "]+1 drop lowest " + "_" * 200)) <= 2000
    )


async def test_a_range_is_dice_and_a_comparison_is_no_amount(table):
    await table.set_up()
    assert "(3d6: " in (await table.gm("damage", target="Brom", amount="3-18")).text
    assert "(2d4: " in (await table.gm("heal", target="Brom", amount="2-8")).text
    await table.refuses(table.gm("damage", target="Brom", amount="2d6>=9"), "not an amount")
    await table.refuses(table.gm("damage", target="Brom", amount="1d6; 1d8"), "Only one roll")
    ranged, dice = [
        (await table.gm("odds attack", attacker="Brom", target="Ogre", weapon=weapon)).text
        for weapon in ("2-8", "2d4")
    ]
    assert ranged == dice
