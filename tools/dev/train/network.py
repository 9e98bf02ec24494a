"""The network of solver/model/kernel_portable.cpp in floating point, and its losses."""

from types import ModuleType

import torch
from torch import Tensor
from torch.nn import functional

import shape as s
from layers import Batch, rounded, sums_by_example


def _run(parameters: dict[str, Tensor], batch: Batch, layers: ModuleType) -> tuple[Tensor, Tensor]:
    """By stage: the logits of each cell, and the guesses about each example."""
    blocks = zip(
        rounded(parameters["expand"], s.MATRIX_SCALE).bfloat16(),
        rounded(parameters["spread"], s.MATRIX_SCALE),
        parameters["expand_bias"],
        parameters["taps"],
        parameters["mix_bias"],
        rounded(parameters["project"], s.MATRIX_SCALE).bfloat16(),
        parameters["project_bias"].bfloat16(),
        strict=True,
    )
    state = layers.look_up(batch, parameters["table"])
    state, reading, pooled = layers.settle(batch, state, torch.zeros_like(state, dtype=torch.bfloat16))
    logits, pools = [], []
    for number, (expand, spread, expand_bias, taps, mix_bias, project, project_bias) in enumerate(blocks, 1):
        bias = torch.addmm(expand_bias, pooled[:, : s.WIDTH], spread)
        mixed = layers.mix(batch, reading @ expand, bias, taps, mix_bias)
        state, reading, pooled = layers.settle(batch, state, torch.addmm(project_bias, mixed, project))
        if number % s.STAGE_BLOCKS == 0:
            logits.append(state[:, :2].T)
            pools.append(pooled)
    hidden = torch.baddbmm(parameters["hidden_bias"][:, None], torch.stack(pools), parameters["hidden"]).relu()
    guesses = torch.baddbmm(parameters["output_bias"][:, None], hidden, parameters["output"])
    return s.LOGIT_SCALE * torch.stack(logits), guesses


def losses(parameters: dict[str, Tensor], batch: Batch, layers: ModuleType) -> Tensor:
    """By stage: the mean losses of the move, the value, the work and the splits."""
    logits, guesses = _run(parameters, batch, layers)
    is_live, moves, splits, split_weights = batch.cell_labels.T.contiguous()
    chance, log_work, solved, move_weight = batch.labels.T
    entropy = functional.binary_cross_entropy_with_logits

    move_logits = logits[:, 0].clamp(-40, 40)
    totals = sums_by_example(batch, (move_logits.exp() * is_live).T).T + 1e-30
    move = totals.log() @ (move_weight * sums_by_example(batch, moves))
    move = move - move_logits @ (move_weight[batch.owner] * moves)

    is_used = (move_weight > 0).float()
    value = entropy(guesses[..., 0], chance.expand(s.STAGES, -1), reduction="none") @ (is_used + solved / 2)

    errors = guesses[..., 1:] - log_work[:, None]
    # The work of an open question is only a lower bound.
    errors = torch.where(solved[:, None] > 0, errors, errors.clamp(max=0))
    misses = functional.huber_loss(errors, torch.zeros_like(errors), reduction="none", delta=2)
    work = 0.3 * (misses[..., 0] @ chance + misses[..., 1] @ (is_used - chance))

    split = entropy(logits[:, 1], splits.expand(s.STAGES, -1), reduction="none") @ split_weights
    return torch.stack([move, value, work, split], 1) / is_used.sum()
