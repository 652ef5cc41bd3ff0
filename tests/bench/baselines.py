"""The default firefight in plain Python, Storm and icepool, and two scripts. Prints JSON.

Only the work is timed, never an import or the interpreter's start. Each baseline does less than
Sandtable: the loop counts only wins and turns, and the solvers find only the chance of a win.
"""

import functools
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CE_A, MR_A, CE_B, MR_B, COHESION = 45, 50, 42, 47, 5


def breaks(hits: int, morale: int) -> bool:
    return hits >= 2 * COHESION or (hits > COHESION and random.randint(1, 100) > morale)


def plain_loop() -> dict[str, float]:
    fights, wins, turns = 100_000, 0, 0
    random.seed(1)
    started = time.perf_counter()
    for _ in range(fights):
        on_a = on_b = 0
        while True:
            turns += 1
            on_b += max(0, (CE_A - random.randint(1, 100)) // 10)
            if breaks(on_b, MR_B):
                wins += 1
                break
            on_a += max(0, (CE_B - random.randint(1, 100)) // 10)
            if breaks(on_a, MR_A):
                break
    return {
        "rate": fights / (time.perf_counter() - started),
        "p": wins / fights,
        "turns": turns / fights,
    }


@dataclass(slots=True)
class Model:
    hit_on: int
    damage_die: int
    wounds: int


def armies_loop() -> dict[str, float]:
    """tests/rosters/armies.rules, line for line."""

    def alive(band: list[Model]) -> list[Model]:
        return [model for model in band if model.wounds > 0]

    def strike(attackers: list[Model], band: list[Model]) -> None:
        for model in attackers:
            if alive(band) and random.randint(1, 6) >= model.hit_on:
                damage = random.randint(1, model.damage_die) if model.damage_die > 1 else 1
                alive(band)[0].wounds -= damage

    fights, wins = 20_000, 0
    random.seed(1)
    started = time.perf_counter()
    for _ in range(fights):
        red = [Model(4, 1, 2) for _ in range(4)] + [Model(4, 3, 5) for _ in range(2)]
        blue = [Model(6, 1, 1) for _ in range(10)] + [Model(4, 1, 2) for _ in range(5)]
        reds, blues = red, blue
        while reds and blues:
            strike(reds, blue)
            strike(blues, red)
            reds, blues = alive(red), alive(blue)
        wins += bool(reds)
    return {"rate": fights / (time.perf_counter() - started), "p": wins / fights}


def timed(solve: Callable[[], float], times: int) -> dict[str, float]:
    p = solve()  # Warms any caches.
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        solve()
        seconds.append(time.perf_counter() - started)
    return {"ms": statistics.median(seconds) * 1000, "p": p}


def with_storm(cohesion: int) -> dict[str, float]:
    import stormpy

    # Parsing is left out, as compiling is for Sandtable.
    program = stormpy.parse_prism_program(str(Path(__file__).with_name("firefight.prism")))
    program, _ = stormpy.instantiate_constants(program, {"cohesion": cohesion})
    properties = stormpy.parse_properties('P=? [F "a_wins"]', program)

    def solve() -> float:
        model = stormpy.build_model(program, properties)
        result = stormpy.model_checking(model, properties[0], only_initial_states=True)
        return float(result.get_value(model.initial_states[0]))

    return timed(solve, 21)


def with_icepool() -> dict[str, float]:
    import icepool

    def solve() -> float:
        # Each die is collapsed to its few results beforehand.
        volley_a = icepool.d100.map(lambda roll: max(0, (CE_A - roll) // 10))
        volley_b = icepool.d100.map(lambda roll: max(0, (CE_B - roll) // 10))

        def fails(hits: int, holds: bool) -> bool:
            return hits >= 2 * COHESION or (hits > COHESION and not holds)

        def turn(
            on_a: int, on_b: int, winner: str, by_a: int, b_holds: bool, by_b: int, a_holds: bool
        ) -> tuple[int, int, str]:
            if winner:
                return (0, 0, winner)
            if fails(on_b + by_a, b_holds):
                return (0, 0, "a")
            if fails(on_a + by_b, a_holds):
                return (0, 0, "b")
            return (on_a + by_b, on_b + by_a, "")

        dice = (volley_a, icepool.d100 <= MR_B, volley_b, icepool.d100 <= MR_A)
        start = icepool.Die([(0, 0, "")])
        end = start.map(lambda state, *rolls: turn(*state, *rolls), *dice, star=False, repeat="inf")
        return float(end.probability((0, 0, "a")))

    return timed(solve, 3)


def risk_with_icepool() -> dict[str, float]:
    """static/gallery/risk.rules, at 10 armies a side."""
    import icepool

    def solve() -> float:
        # Each kind of throw is collapsed to its losses once, and not once for each state.
        @functools.cache
        def losses(attack: int, defence: int) -> Any:
            def count(ours: tuple[int, ...], theirs: tuple[int, ...]) -> int:
                return sum(a > d for a, d in zip(reversed(ours), reversed(theirs), strict=False))

            pairs = min(attack, defence)
            best = [icepool.d6.pool(dice).highest(pairs).expand() for dice in (attack, defence)]
            return icepool.map(count, *best, star=False)

        def throw(attackers: int, defenders: int) -> Any:
            if attackers == 0 or defenders == 0:
                return (attackers, defenders)
            attack, defence = min(3, attackers), min(2, defenders)
            pairs = min(attack, defence)
            return losses(attack, defence).map(lambda won: (attackers - pairs + won, defenders - won))

        end = icepool.Die([(10, 10)]).map(throw, star=True, repeat=20)
        return float(end.marginals[1].probability(0))

    return timed(solve, 11)


if __name__ == "__main__":
    baselines: dict[str, Callable[[], dict[str, float]]] = {
        "loop": plain_loop,
        "armies": armies_loop,
        "storm": lambda: with_storm(COHESION),
        "storm-10": lambda: with_storm(10),
        "storm-50": lambda: with_storm(50),
        "icepool": with_icepool,
        "icepool-risk": risk_with_icepool,
    }
    print(json.dumps(baselines[sys.argv[1]]()))
