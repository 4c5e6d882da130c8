"""Reading a spectrum's peaks as a weave.

Each set of threads gives a peak at its own frequency. In a plain weave the over-and-under repeats every
second thread, which adds two diagonal peaks, at half the sum and half the difference of the two.
Weaker pairs lie a whole count further out.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations, product
from typing import Literal

from dossier.analyses.weave.peaks import Peak, Peaks

FEWEST, MOST = 4, 40
"""Threads a cm that can be counted."""
FINEST_USUAL = 32
"""A count is refused if a canvas of up to so many threads a cm could alias to it."""
LEAST_PX_PER_THREAD = 2.5
STEEPEST, MOST_SKEW = 22, 12
"""In degrees: of the weave to the image's sides, and of its two sets of threads from a right angle."""

_MOST_IMBALANCE = 5.5
"""Of the finer count to the coarser. A cradle's battens across the grain of a panel can reach ten."""
_PEAKS_TRIED = 14
_SURELY_THREADS, _SURELY_NOT_THREADS = 0.6, 0.3
"""The power at half a peak's frequency, as a share of the peak's own. Between them nothing is decided."""
_THIN_THREADS = 0.1
"""The power that all the threads may have, as a share of that of the thick ones alone."""
_SLIGHT, _TRACE = 0.02, 0.002
"""Shares of the power of the stronger threads. A slight peak decides nothing."""
_PROMINENCE_ALONE = 5
"""Needed of threads that no diagonals bear out. Wood grain and a paper's chain lines can reach a little."""
_OFF_LATTICE, _CUSPED = 0.15, 0.25
_RIVAL = 0.35
"""A peak that the weave leaves unexplained matters from this share of its threads' power."""

Crossing = Literal["interlaced", "joined", "added"]
"""What shows where threads cross: the over-and-under, some other mark, or only their sum."""


class Refusal(Enum):
    """Why there is no count."""

    NO_WEAVE = "No weave shows: there are not two sets of regular threads that cross."
    TOO_COARSE = "The image is too coarse for its threads, and could give a false count."
    TOO_SMALL = "The image shows too little cloth to count."
    TWO_READINGS = "The pattern can be read in two ways, with different counts."
    OUT_OF_RANGE = f"The pattern is not one of {FEWEST} to {MOST} threads a cm. The scale may be wrong."
    UNBALANCED = "One set of lines is too much finer than the other for the two to be a canvas’s threads."
    SCREEN = "The pattern is as square and regular as a printer’s screen."
    BLOCKS = "The pattern could be the blocks that JPEG compression has left in the image."


@dataclass(frozen=True)
class Lattice:
    """The frequency of each set of threads, which points across them: right, and down."""

    vertical: complex
    horizontal: complex
    crossing: Crossing = "added"

    @property
    def threads(self) -> tuple[complex, complex]:
        return self.vertical, self.horizontal

    def pair(self, vertical: float, horizontal: float) -> tuple[complex, complex]:
        """The sum and the difference of these multiples of the threads' frequencies."""
        first, second = self.scaled(vertical, horizontal).threads
        return first + second, first - second

    def multiples(self, frequency: complex) -> tuple[float, float]:
        """Those of the threads' frequencies that add up to `frequency`."""
        return (
            (frequency / self.horizontal).imag / (self.vertical / self.horizontal).imag,
            (frequency / self.vertical).imag / (self.horizontal / self.vertical).imag,
        )

    def scaled(self, vertical: float, horizontal: float) -> "Lattice":
        return Lattice(self.vertical * vertical, self.horizontal * horizontal)

    def is_upright(self) -> bool:
        first, second = (math.degrees(cmath.phase(each)) for each in (self.vertical, self.horizontal / 1j))
        return abs(first + second) / 2 <= STEEPEST and abs(first - second) <= MOST_SKEW


def read_lattice(peaks: Peaks, px_per_cm: float) -> Lattice | Refusal:
    """The weave that explains the most power, unless the peaks leave its counts in doubt."""
    strongest = max(_candidates(peaks), key=lambda each: _explained(each, peaks), default=None)
    if strongest is None:
        return Refusal.NO_WEAVE
    lattice = _fundamental(strongest, peaks)
    if lattice is None:
        return Refusal.TWO_READINGS
    crossing = _crossing(lattice, peaks)
    coarsest, finest = sorted(map(abs, lattice.threads))
    # An alias of the threads leaves the diagonals out of place, unless it has folded over twice.
    folds_at = px_per_cm * (2 if crossing == "interlaced" else 1)
    if px_per_cm < LEAST_PX_PER_THREAD * finest or folds_at - finest < FINEST_USUAL:
        return Refusal.TOO_COARSE
    if coarsest < FEWEST or finest > MOST:
        return Refusal.OUT_OF_RANGE
    if finest > _MOST_IMBALANCE * coarsest:
        return Refusal.UNBALANCED
    if crossing != "interlaced" and min(map(peaks.prominence, lattice.threads)) < _PROMINENCE_ALONE:
        return Refusal.NO_WEAVE
    if _has_slanting_rival(lattice, peaks) or _may_skip_thin_threads(lattice, peaks):
        return Refusal.TWO_READINGS
    if crossing != "interlaced" and _has_rival(lattice, peaks):
        return Refusal.TWO_READINGS
    return replace(lattice, crossing=crossing)


def _candidates(peaks: Peaks) -> Iterator[Lattice]:
    """From two peaks as the threads; or as the diagonals, if one set of threads bears them out."""
    for first, second in combinations((peak.frequency for peak in peaks.sure[:_PEAKS_TRIED]), 2):
        for pair in ((first, second), (first + second, first - second)):
            across, down = sorted(pair, key=lambda each: abs(each.imag) / abs(each))
            lattice = Lattice(across if across.real > 0 else -across, down if down.imag > 0 else -down)
            if lattice.is_upright():
                weaker, stronger = sorted(map(peaks.power, lattice.threads))
                if weaker > _SLIGHT * stronger or (stronger and _is_interlaced(lattice, peaks)):
                    yield lattice


def _pair_power(lattice: Lattice, peaks: Peaks, vertical: float, horizontal: float) -> float:
    return min(map(peaks.power, lattice.pair(vertical, horizontal)))


def _explained(lattice: Lattice, peaks: Peaks) -> float:
    return sum(map(peaks.power, lattice.threads)) + 2 * _pair_power(lattice, peaks, 0.5, 0.5)


def _diagonal(lattice: Lattice, peaks: Peaks) -> float:
    """The power of the strongest pair of peaks that the over-and-under would give."""
    return max(_pair_power(lattice, peaks, *times) for times in ((0.5, 0.5), (1.5, 0.5), (0.5, 1.5)))


def _is_interlaced(lattice: Lattice, peaks: Peaks) -> bool:
    """Whether a pair of diagonals shows, and is more than the crossings of threads at half the count."""
    halves = min(peaks.possible_power(each / 2) for each in lattice.threads)
    return _diagonal(lattice, peaks) > max(2 * halves, _SLIGHT * max(map(peaks.power, lattice.threads)))


def _crossing(lattice: Lattice, peaks: Peaks) -> Crossing:
    if _is_interlaced(lattice, peaks):
        return "interlaced"
    mixed = max(_pair_power(lattice, peaks, *times) for times in ((0.5, 0.5), (1, 1), (2, 1), (1, 2)))
    return "joined" if mixed > _TRACE * max(map(peaks.power, lattice.threads)) else "added"


def _fundamental(lattice: Lattice, peaks: Peaks) -> Lattice | None:
    """`lattice`, or the one of which it is a harmonic; None if that cannot be told.

    Thin threads have strong harmonics, and threads that are thick and thin by turns have a peak at half
    their count. The diagonals tell these apart where they show, and the peaks' powers elsewhere.
    """
    for shares in product((1 / 3, 1 / 2, 1), repeat=2):
        lower = lattice.scaled(*shares)
        pairs = zip(lower.threads, lattice.threads, strict=True)
        shows = all(peaks.power(low) >= _SURELY_NOT_THREADS * peaks.power(high) > 0 for low, high in pairs)
        if shares != (1, 1) and shows and _is_interlaced(lower, peaks):
            return lower
    is_interlaced, threads = _is_interlaced(lattice, peaks), []
    for each in lattice.threads:
        own, part = peaks.power(each), max(each / 2, each / 3, key=peaks.possible_power)
        if peaks.possible_power(part) <= own * (1 if is_interlaced else _SURELY_NOT_THREADS):
            threads.append(each)
        elif peaks.power(part) > own * _SURELY_THREADS and not is_interlaced:
            threads.append(part)
        else:
            return None
    found = Lattice(threads[0], threads[1])
    return found if found == lattice else _fundamental(found, peaks)


def _unexplained(lattice: Lattice, peaks: list[Peak]) -> Iterator[tuple[Peak, tuple[float, float]]]:
    """Each with its place, in multiples of the threads' frequencies."""
    for peak in peaks:
        place = lattice.multiples(peak.frequency)
        if max(abs(math.remainder(each, 0.5)) for each in place) > _OFF_LATTICE:
            yield peak, place


def _has_slanting_rival(lattice: Lattice, peaks: Peaks) -> bool:
    """Whether another pattern lies at an angle, as in a twill or among the screens of a colour print."""
    stronger = max(map(peaks.power, lattice.threads))
    slanting = [
        peak
        for peak, place in _unexplained(lattice, peaks.sure)
        if peak.power > _RIVAL * stronger
        and min(map(abs, place)) > _OFF_LATTICE
        and all(abs(peak.frequency / each - way) > _CUSPED for each in lattice.threads for way in (1, -1))
    ]
    return len(slanting) >= 2


def _may_skip_thin_threads(lattice: Lattice, peaks: Peaks) -> bool:
    """Whether a doubled count has its peaks too, and as much of an over-and-under as this one.

    Where every second thread is thin, the thick ones alone can pass for the whole set.
    """
    least = max(_diagonal(lattice, peaks), _TRACE * max(map(peaks.power, lattice.threads)))
    share = _SURELY_NOT_THREADS if _is_interlaced(lattice, peaks) else _THIN_THREADS
    for times in ((1, 2), (2, 1), (2, 2)):
        doubled = lattice.scaled(*times)
        pairs = zip(doubled.threads, lattice.threads, strict=True)
        shows = all(peaks.power(finer) > share * peaks.power(own) for finer, own in pairs)
        if shows and _diagonal(doubled, peaks) >= least:
            return True
    return False


def _has_rival(lattice: Lattice, peaks: Peaks) -> bool:
    """Whether the peaks speak for a doubled count too, or for other threads beside these."""
    for times in ((1, 2), (2, 1), (2, 2)):
        doubled = lattice.scaled(*times)
        if all(map(peaks.power, doubled.threads)) and _is_interlaced(doubled, peaks):
            return True
    return any(
        abs(place[1 - way]) < _OFF_LATTICE and peak.power > _RIVAL * peaks.power(lattice.threads[way])
        for peak, place in _unexplained(lattice, peaks.all)
        for way in (0, 1)
    )
