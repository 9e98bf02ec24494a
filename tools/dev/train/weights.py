"""Converts between the parameters that are trained and the integers of solver/model/weights.hpp."""

import struct
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

import shape as s
import symmetry

Arrays = dict[str, NDArray[np.float32]]

SUM_SCALE = s.BYTE_SCALE * s.MATRIX_SCALE
BLOCK = np.dtype(
    [
        ("expand", "i1", (s.WIDTH // 4, s.HIDDEN, 4)),
        ("spread", "i1", (s.WIDTH // 4, s.HIDDEN, 4)),
        ("expand_bias", "<i4", (s.HIDDEN,)),
        ("taps", "<i2", (len(s.TAPS), s.WIDTH)),
        ("mix_bias", "<i2", (s.HIDDEN,)),
        ("project", "i1", (s.HIDDEN // 4, s.WIDTH, 4)),
        ("project_bias", "<i4", (s.WIDTH,)),
    ]
)
HEAD = np.dtype(
    [
        ("hidden", "<f4", (2 * s.WIDTH, s.WIDTH)),
        ("hidden_bias", "<f4", (s.WIDTH,)),
        ("output", "<f4", (s.WIDTH, 3)),
        ("output_bias", "<f4", (3,)),
    ]
)
FIELDS = np.dtype(
    [("table", "<i2", (len(s.ROWS), s.WIDTH)), ("blocks", BLOCK, (s.BLOCKS,)), ("heads", HEAD, (s.STAGES,))]
)
PADDING = bytes(-FIELDS.itemsize % 64)
MATRICES = ("expand", "spread", "project")
HEAD_FIELDS = ("hidden", "hidden_bias", "output", "output_bias")
# A scale and an offset. Shifts round down, so the offsets are the halves that make them round to the nearest.
VECTORS = {
    "expand_bias": (SUM_SCALE, 0),
    "taps": (s.TAP_SCALE, 0),
    "mix_bias": (s.MIX_SCALE, 4),
    "project_bias": (SUM_SCALE, 2),
}
# Every cell has one of the first ten rows, which thus carry the half that rounds a state to a byte.
TABLE_OFFSET = (np.arange(len(s.ROWS)) < 10)[:, None] * (s.STATE_SCALE // s.BYTE_SCALE // 2)


def _header(payload: bytes) -> bytes:
    return b"TWXMODEL" + struct.pack("<QQ", 2, xxhash.xxh3_64_intdigest(payload))


def _zero_shift(blocks: NDArray[np.void]) -> NDArray[np.int64]:
    """What the offset with which states are read adds to each sum."""
    both = blocks["expand"].astype(np.int64) + blocks["spread"]
    return np.asarray(s.BYTE_ZERO * both.sum(axis=(1, 3)))


def fresh(seed: int) -> Arrays:
    spreads = {"table": 0.1, "expand": 0.2, "spread": 0.02, "taps": 0.3, "project": 0.025}
    spreads |= {"hidden": 0.1, "output": 0.05}
    random = np.random.default_rng(seed)
    return {
        name: (spreads.get(name, 0) * random.standard_normal(orbit.size, np.float32))[orbit]
        for name, orbit in symmetry.orbits().items()
    }


def write(arrays: Arrays, path: Path) -> None:
    record = np.zeros((), FIELDS)
    blocks = record["blocks"]
    record["table"] = np.rint(arrays["table"] * s.STATE_SCALE) + TABLE_OFFSET
    for name in MATRICES:
        fours = np.rint(arrays[name] * s.MATRIX_SCALE).reshape(s.BLOCKS, -1, 4, arrays[name].shape[2])
        blocks[name] = fours.swapaxes(2, 3)
    for name, (scale, offset) in VECTORS.items():
        blocks[name] = np.rint(arrays[name] * scale) + offset
    blocks["expand_bias"] -= _zero_shift(blocks)
    for name in HEAD_FIELDS:
        record["heads"][name] = arrays[name]
    payload = record.tobytes() + PADDING
    temporary = path.with_suffix(".new")
    temporary.write_bytes(_header(payload) + payload)
    temporary.replace(path)


def read(path: Path) -> Arrays:
    file = path.read_bytes()
    payload = file[len(_header(b"")) :]
    if file != _header(payload) + payload:
        raise SystemExit(f"{path}: the weights are damaged or of another version")
    record = np.frombuffer(payload, FIELDS, count=1).copy()[0]
    blocks = record["blocks"]
    blocks["expand_bias"] += _zero_shift(blocks)
    arrays = {name: record["heads"][name] for name in HEAD_FIELDS}
    arrays["table"] = (record["table"] - TABLE_OFFSET) / s.STATE_SCALE
    for name in MATRICES:
        arrays[name] = blocks[name].swapaxes(2, 3).reshape(s.BLOCKS, -1, blocks[name].shape[2]) / s.MATRIX_SCALE
    for name, (scale, offset) in VECTORS.items():
        arrays[name] = (blocks[name] - offset) / scale
    return {name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}
