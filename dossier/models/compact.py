"""Tables of features in a few bits a value. They are most of a model file, and their last digits are noise.

Each column keeps its least and greatest value exactly, and the rest become the nearest of so many even steps.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from dossier.cache import Arrays
from dossier.evidence.references import Measure, References

_PARTS = ("low", "high", "steps")


def as_stored(references: References, measures: Iterable[Measure]) -> References:
    """With the model file's rounding, so that fitting again from the file gives the same."""
    rounded = {
        each.name: [
            unpacked(packed(arrays, each.bits), each.bits) for arrays in references.measured[each.name]
        ]
        for each in measures
    }
    return replace(references, measured=references.measured | rounded)


def packed(arrays: Arrays, bits: dict[str, int]) -> Arrays:
    """`arrays`, with each table (rows × columns) that `bits` names replaced by its three parts."""
    result = {name: array for name, array in arrays.items() if name not in bits}
    for name in bits.keys() & arrays.keys():
        table = arrays[name]
        if not table.size:
            result[name] = table
            continue
        values = table.astype(np.float32)  # NumPy computes slowly in float16
        low, high = values.min(0), values.max(0)
        step = _step(low, high, bits[name])
        steps = ((values - low) / np.where(step > 0, step, 1)).round().astype(np.uint8)
        digits = np.stack([(steps >> place) & 1 for place in range(bits[name])], -1).reshape(len(table), -1)
        parts = low.astype(table.dtype), high.astype(table.dtype), np.packbits(digits, axis=1)
        result |= {f"{name}.{part}": array for part, array in zip(_PARTS, parts, strict=True)}
    return result


def unpacked(arrays: Arrays, bits: dict[str, int]) -> Arrays:
    """The inverse of `packed`, up to its rounding. Packing the result again loses nothing more."""
    result = dict(arrays)
    for name, count in bits.items():
        if f"{name}.steps" not in result:
            continue
        low, high, stored = (result.pop(f"{name}.{part}") for part in _PARTS)
        digits = np.unpackbits(stored, axis=1, count=count * len(low))
        steps = sum(digits[:, place::count] << place for place in range(count))
        table = low + steps * _step(low, high, count)
        result[name] = (table.round() if low.dtype.kind == "i" else table).astype(low.dtype)
    return result


def _step(low: np.ndarray, high: np.ndarray, bits: int) -> np.ndarray:
    return (high.astype(np.float32) - low) / (2**bits - 1)
