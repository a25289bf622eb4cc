"""The worked attacks, typed into the real commands."""

import json
from pathlib import Path

import pytest

WORKED = json.loads((Path(__file__).parents[1] / "data/known-answers.json").read_text("utf-8"))


@pytest.mark.parametrize("rules", ["boxcars", "man-to-man", "critical-damage"])
async def test_worked_attacks(table, rules):
    cases = [case for case in WORKED["worked_attacks"] if case["rules"] == rules]
    assert cases
    for number, case in enumerate(cases):
        here = table.elsewhere()
        hero, numbers = f"Hero {number}", case["monster"]
        beast = "Beast: HD {hd}; hp {hp}; AC {ac}; Atk bite (1d10); Move {move}".format(
            **{**numbers, "hd": numbers["hd"] or "1-1"}
        )
        await here.set_up(beast, rules, party=[{"name": hero, **case["character"]}])
        attacker, target = (hero, "Beast") if case["attacker"] == "character" else ("Beast", hero)
        for who, wounds in ((attacker, case["attacker_wounds"]), (target, case["target_wounds"])):
            for severity in wounds:
                await here.gm("wound", target=who, severity=severity)

        told = await here.gm(
            "attack",
            attacker=attacker,
            target=target,
            modifier=case["modifier"],
            roll=str(case["roll"]),
            damage=str(case["damage"]),
        )

        sheet = await here.sheet(target)
        found = {
            "hit": "misses" not in told.public,
            **{k: sheet[k] for k in ("hp", "wounds", "status")},
        }
        assert found == case["after"], case
        assert "typed" in told.public
