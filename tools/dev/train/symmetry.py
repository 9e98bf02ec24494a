"""Ties the weights together so that the network sees mirror images alike, and one example teaches all four.

A mirror is a pair: whether it exchanges top and bottom, which are the mover's borders, and whether left and right.
"""

import numpy as np
from numpy.typing import NDArray

import shape as s

Mirror = tuple[int, int]
Order = NDArray[np.int64]


def _channels(mirror: Mirror, single: int) -> Order:
    """Some channels stay, some change places under one mirror alone, and the rest go round in fours."""
    flips = [0] * single + [mirror[0]] * 4 + [mirror[1]] * 4
    flips += [mirror[0] + 2 * mirror[1]] * (s.WIDTH - len(flips))
    return np.array([channel ^ flip for channel, flip in enumerate(flips)])


def _step(mirror: Mirror, step: tuple[int, int]) -> tuple[int, int]:
    return (-step[0] if mirror[1] else step[0], -step[1] if mirror[0] else step[1])


def _row(mirror: Mirror, name: str, role: int | None, value: int) -> int:
    kind, _, half = name.partition(" ")
    if kind in ("steps", "ready"):
        steps = [s.KNIGHT_STEPS[4 * int(half) + bit] for bit in range(4) if value >> bit & 1]
        name = f"{kind} {int(half) ^ mirror[0]}"
        value = sum(1 << s.KNIGHT_STEPS.index(_step(mirror, step)) % 4 for step in steps)
    elif role is not None and half:
        name = f"{kind} {int(half) ^ mirror[role]}"
    elif role is not None and kind == "margin":
        value ^= mirror[role]
    return s.ROWS.index((name, role, value))


def _axes(mirror: Mirror) -> dict[str, tuple[Order, ...]]:
    state, group = _channels(mirror, 8), _channels(mirror, 4)
    hidden = np.concatenate([group + first for first in range(0, s.HIDDEN, s.WIDTH)])
    taps = np.array([s.TAPS.index((own, _step(mirror, step))) for own, step in s.TAPS])
    blocks, stages, outputs = np.arange(s.BLOCKS), np.arange(s.STAGES), np.arange(3)
    head = _channels(mirror, 16)
    return {
        "table": (np.array([_row(mirror, *row) for row in s.ROWS]), state),
        "expand": (blocks, state, hidden),
        "spread": (blocks, state, hidden),
        "expand_bias": (blocks, hidden),
        "taps": (blocks, taps, group),
        "mix_bias": (blocks, hidden),
        "project": (blocks, hidden, state),
        "project_bias": (blocks, state),
        "hidden": (stages, np.concatenate([state, state + s.WIDTH]), head),
        "hidden_bias": (stages, head),
        "output": (stages, head, outputs),
        "output_bias": (stages, outputs),
    }


def orbits() -> dict[str, Order]:
    """For each weight of each parameter, the place of the first weight that it is tied to."""
    least: dict[str, Order] = {}
    for mirror in (0, 0), (0, 1), (1, 0), (1, 1):
        for name, axes in _axes(mirror).items():
            image = np.ravel_multi_index(np.ix_(*axes), [len(axis) for axis in axes])
            least[name] = np.minimum(least.get(name, image), image)
    return least
