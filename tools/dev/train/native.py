"""The replay and the quick layers of native.cpp. Arguments go in the order that it declares them."""

import ctypes
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

import shape as s
from layers import Batch

_library: Any = None


def load(path: Path) -> None:
    global _library
    _library = ctypes.CDLL(str(path.resolve()))
    _library.replay_new.restype = ctypes.c_void_p


def _call(name: str, batch: Batch, *tensors: Tensor) -> None:
    whole = [tensor.contiguous() for tensor in (batch.handle, *tensors)]
    getattr(_library, name)(*(ctypes.c_void_p(tensor.data_ptr()) for tensor in whole))


class Replay:
    def __init__(self, most_examples: int, seed: int) -> None:
        self.replay = ctypes.c_void_p(_library.replay_new(ctypes.c_size_t(most_examples), ctypes.c_uint64(seed)))
        self.added = self.drawn = 0

    def add(self, chunk: bytes) -> None:
        self.added += _library.replay_add(self.replay, chunk, ctypes.c_size_t(len(chunk)))

    def draw(self, cells: int) -> Batch:
        """Every batch has the same shapes, since PyTorch makes new code for each."""
        examples = cells // 64
        arrays = (
            torch.empty(examples + 1, dtype=torch.int64),
            torch.zeros(cells, len(s.FEATURES), dtype=torch.int16),
            torch.zeros(cells, len(s.TAPS), dtype=torch.int16),
            torch.empty(cells, 4),
            torch.empty(examples, 4),
        )
        handle = torch.tensor([cells, examples, *(array.data_ptr() for array in arrays)])
        self.drawn += _library.replay_draw(self.replay, ctypes.c_void_p(handle.data_ptr()))
        owner = torch.searchsorted(arrays[0][1:], torch.arange(cells), right=True).clamp(max=examples - 1)
        return Batch(*arrays, owner=owner, handle=handle)


class LookUp(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, batch: Batch, table: Tensor) -> Tensor:
        ctx.batch = batch
        state = torch.empty(len(batch.rows), s.WIDTH)
        _call("look_up", batch, table, state)
        return state

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        d_table = torch.zeros(len(s.ROWS), s.WIDTH)
        _call("look_up_back", ctx.batch, *slopes, d_table)
        return None, d_table


class Settle(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, batch: Batch, before: Tensor, change: Tensor) -> tuple[Tensor, ...]:
        results = torch.empty_like(before), torch.empty_like(change), torch.empty(len(batch.labels), 2 * s.WIDTH)
        _call("settle", batch, before, change, *results)
        ctx.batch = batch
        ctx.save_for_backward(results[0])
        return results

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        (state,) = ctx.saved_tensors
        results = torch.empty_like(state), torch.empty_like(state, dtype=torch.bfloat16)
        _call("settle_back", ctx.batch, state, *slopes, *results)
        return None, *results


class Mix(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, batch: Batch, sums: Tensor, bias: Tensor, taps: Tensor, mix_bias: Tensor) -> Tensor:
        mixed = torch.empty_like(sums)
        _call("mix", batch, sums, bias, taps, mix_bias, mixed)
        ctx.batch = batch
        ctx.save_for_backward(sums, bias, taps, mixed)
        return mixed

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        sums, bias, taps, mixed = ctx.saved_tensors
        sizes = [bias.numel(), s.HIDDEN, taps.numel()]
        d_sums, d_rest = torch.empty_like(sums), torch.zeros(sum(sizes))
        _call("mix_back", ctx.batch, sums, bias, taps, mixed, *slopes, d_sums, d_rest)
        d_bias, d_mix_bias, d_taps = d_rest.split(sizes)
        return None, d_sums, d_bias.view_as(bias), d_taps.view_as(taps), d_mix_bias


look_up, settle, mix = LookUp.apply, Settle.apply, Mix.apply
