"""The scripts of tests/pools in icepool, or in plain Python where that is quicker. Prints JSON.

icepool keeps what it has worked out, so each timing is made in a new process, after the import.
"""

import json
import multiprocessing
import statistics
import time
from collections.abc import Callable
from typing import Any

import icepool
from icepool import d4, d6, d8, d10, d12, d20

Figures = dict[str, float]


def cancelled() -> Figures:
    return {"best": (d6.pool(12) - d6.pool(10)).highest(1).sum().mean()}


def face_off() -> Figures:
    class FaceOff(icepool.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, order: Any, *_: Any) -> tuple[int, int]:
            if order < 0:
                raise icepool.UnsupportedOrder
            return 0, 0

        def next_state(self, state: Any, _order: Any, face: int, ours: int, theirs: int) -> Any:
            mine, yours = state[0] + ours, state[1] + theirs
            return (0 if theirs else mine, 0 if ours else yours) if face else state

    ours, theirs = (d20.map(lambda r, skill=skill: r if r <= skill else 0) for skill in (14, 12))
    net = FaceOff().evaluate(ours.pool(5), theirs.pool(5)).map(lambda a, b: a - b, star=True)
    return {"net": net.mean(), "A": net.probability(">", 0), "B": net.probability("<", 0)}


def five_sums() -> Figures:
    sums = {"p": 10 @ d6, "q": 5 @ d12, "r": 3 @ d20, "s": 6 @ d10, "t": 15 @ d4}
    return {key: die.mean() for key, die in sums.items()}


def keep_three() -> Figures:
    return {"best": d10.highest(30, keep=3).mean()}


def mixed_armies() -> Figures:
    red, blue = [1] * 18 + [3] * 9 + [3] * 3, [2] * 21 + [4] * 3

    def hits(army: list[int]) -> list[list[float]]:
        """For each number of units left, the chance of each number of hits."""
        table = [[1.0]]
        for value in reversed(army):
            p, last = value / 6, table[-1]
            table.append([a * (1 - p) + b * p for a, b in zip([*last, 0.0], [0.0, *last], strict=True)])
        return table

    red_hits, blue_hits = hits(red), hits(blue)
    mass = [[0.0] * (len(blue) + 1) for _ in range(len(red) + 1)]
    mass[-1][-1] = 1.0
    for r in range(len(red), 0, -1):
        for b in range(len(blue), 0, -1):
            here = mass[r][b] / (1 - red_hits[r][0] * blue_hits[b][0])
            for lost, q in enumerate(blue_hits[b]):
                row = mass[max(0, r - lost)]
                for slain, p in enumerate(red_hits[r]):
                    row[max(0, b - slain)] += here * p * q
    return {"Attacker": sum(row[0] for row in mass[1:]), "left": sum(r * row[0] for r, row in enumerate(mass))}


def mixed_dice() -> Figures:
    dice = {die.map({1: 0}): count for die, count in [(d6, 3), (d8, 3), (d10, 2), (d12, 2)]}
    return {"score": icepool.Pool(dice).highest(2).sum().mean()}


def paired_off() -> Figures:
    return {"wins": d6.pool(10).sort_pair(">", d6.pool(10)).size().mean()}


def ranked_scores() -> Figures:
    scores = d6.highest(4, keep=3).pool(6)
    return {"best": scores[-1].mean(), "middle": scores[3].mean(), "worst": scores[0].mean()}


def roll_and_keep() -> Figures:
    # Four explosions already pass 50, so a deeper die would give the same.
    return {"pass": d10.explode(depth=5).highest(10, keep=5).probability(">=", 50)}


def squad() -> Figures:
    hit = (d6 >= 3) & (d6 >= 4) & (d6 < 4)
    damage = hit.if_else(icepool.d(3), 0)

    def shoot(taken: int, wounds: int) -> int:
        return min(20, taken + min(wounds, 2 - taken % 2))

    return {"slain": (icepool.Die([0]).map(shoot, damage, repeat=40) // 2).mean()}


def two_sets() -> Figures:
    return {"pass": d10.pool(10).keep_counts(">=", 2).unique().size().probability(">=", 2)}


BASELINES: list[Callable[[], Figures]] = [
    cancelled, face_off, five_sums, keep_three, mixed_armies, mixed_dice,
    paired_off, ranked_scores, roll_and_keep, squad, two_sets,
]  # fmt: skip


def once(solve: Callable[[], Figures]) -> tuple[float, Figures]:
    started = time.perf_counter()
    figures = {key: float(value) for key, value in solve().items()}
    return (time.perf_counter() - started) * 1000, figures


def timed(solve: Callable[[], Figures]) -> dict[str, Any]:
    with multiprocessing.Pool(1, maxtasksperchild=1) as processes:
        runs = processes.map(once, [solve] * 7, chunksize=1)
    return {"ms": statistics.median(ms for ms, _ in runs), "figures": runs[0][1]}


if __name__ == "__main__":
    print(json.dumps({f"{solve.__name__.replace('_', '-')}.rules": timed(solve) for solve in BASELINES}))
