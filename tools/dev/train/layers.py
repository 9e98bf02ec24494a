"""The steps of the network that follow the board, in plain PyTorch: for a GPU, and as the twins of native.py."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

import shape as s

LEAST_READING = -s.BYTE_ZERO / s.BYTE_SCALE
MOST_MIXED = s.MOST_BYTE / s.BYTE_SCALE
MOST_HIDDEN = 8


class Batch(NamedTuple):
    """As in replay.hpp."""

    starts: Tensor
    rows: Tensor
    taps: Tensor
    cell_labels: Tensor
    labels: Tensor
    owner: Tensor  # by cell: its example
    handle: Tensor  # the struct of replay.hpp


def rounded(values: Tensor, scale: int) -> Tensor:
    """As the solver's integers hold them. Slopes pass straight through."""
    return values + ((values * scale).round() / scale - values).detach()


def _clamped(values: Tensor, least: float, most: float) -> Tensor:
    """No slope passes at the bounds themselves."""
    return functional.hardtanh(values, least, most)


def sums_by_example(batch: Batch, values: Tensor) -> Tensor:
    return values.new_zeros(len(batch.labels), *values.shape[1:]).index_add(0, batch.owner, values)


def look_up(batch: Batch, table: Tensor) -> Tensor:
    return functional.embedding_bag(batch.rows.long(), table, mode="sum")


def settle(batch: Batch, before: Tensor, change: Tensor) -> tuple[Tensor, ...]:
    """The next state, the same as matrices read it, and each example's maxima and sums of that."""
    state = before + change
    is_real = torch.arange(len(state), device=state.device)[:, None] < batch.starts[-1]
    exact = torch.where(is_real, state.clamp(LEAST_READING, LEAST_READING + MOST_MIXED), LEAST_READING)
    least = state.new_full((len(batch.labels), s.WIDTH), LEAST_READING)
    maxima = rounded(least.scatter_reduce(0, batch.owner[:, None].expand_as(state), exact, "amax"), s.BYTE_SCALE)
    sums = sums_by_example(batch, rounded(exact.relu(), s.BYTE_SCALE)) * s.SUM_SCALE
    return state, rounded(exact, s.BYTE_SCALE).bfloat16(), torch.cat([maxima, sums], 1)


def mix(batch: Batch, sums: Tensor, bias: Tensor, taps: Tensor, mix_bias: Tensor) -> Tensor:
    hidden = functional.pad(_clamped(sums + bias[batch.owner], 0, MOST_HIDDEN), (0, 0, 1, 0)).split(s.WIDTH, 1)
    neighbours = torch.where(batch.taps > 0, batch.taps + batch.starts[batch.owner, None], 0)
    totals = list(mix_bias.split(s.WIDTH))
    for tap, (group, _) in enumerate(s.TAPS):
        totals[group] = totals[group] + hidden[group].index_select(0, neighbours[:, tap]) * taps[tap]
    return _clamped(rounded(torch.cat(totals, 1), s.BYTE_SCALE), 0, MOST_MIXED).bfloat16()
