"""Two games of tests/choices: Risk in Storm's sound mode, and Pig by plain value iteration. Prints JSON."""

import json
import time
from pathlib import Path

from baselines import timed

GOAL = 100


def risk_with_storm() -> dict[str, float]:
    import stormpy

    # Parsing is left out. Building the model is counted.
    program = stormpy.parse_prism_program(str(Path(__file__).with_name("risk-defence.prism")))
    properties = stormpy.parse_properties('Pmin=? [F "taken"]', program)
    sound = stormpy.Environment()
    sound.solver().force_soundness = True

    def solve() -> float:
        model = stormpy.build_model(program, properties)
        result = stormpy.model_checking(model, properties[0], only_initial_states=True, environment=sound)
        return float(result.get_value(model.initial_states[0]))

    return timed(solve, 5)


def pig_by_value_iteration() -> dict[str, float]:
    """Scores never fall, so each pair of them is iterated by itself, from the highest down."""
    started = time.perf_counter()
    wins = [[0.0] * GOAL for _ in range(GOAL)]

    def turn(mine: int, theirs: int) -> float:
        by_pot = [1.0] * (GOAL - mine + 6)
        lost = 1 - wins[theirs][mine]
        for pot in range(GOAL - mine - 1, -1, -1):
            roll = (lost + sum(by_pot[pot + 2 : pot + 7])) / 6
            by_pot[pot] = max(roll, 1 - wins[theirs][mine + pot]) if pot else roll
        return by_pot[0]

    for high in range(GOAL - 1, -1, -1):
        for low in range(high, -1, -1):
            moved = 1.0
            while moved > 1e-12:
                before = wins[high][low]
                wins[high][low] = turn(high, low)
                wins[low][high] = turn(low, high)
                moved = abs(wins[high][low] - before)
    return {"ms": (time.perf_counter() - started) * 1000, "p": wins[0][0]}


if __name__ == "__main__":
    print(json.dumps({"storm": risk_with_storm(), "pig": pig_by_value_iteration()}))
