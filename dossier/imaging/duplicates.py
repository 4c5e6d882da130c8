"""Which of many images show one object or one design, from a small fingerprint of each."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import cv2
import numpy as np

from dossier.cache import Arrays, pack_arrays, recall, remember
from dossier.files import sha256
from dossier.imaging.alignment import keypoints, shortlist, sketches
from dossier.imaging.alignment.likeness import Likeness, Study, judge, study
from dossier.imaging.alignment.overlay import Pyramid
from dossier.imaging.pictures import from_bytes, to_jpeg
from dossier.threads import THREADS, in_order, serial_algebra

VERSION = 3

_SIDE = 500
_MOST_JPEG_BYTES = 35_000
_JPEG_QUALITIES = range(10, 86)
_KEYPOINTS = ((440, 200), (220, 100))


def fingerprint(pixels: np.ndarray) -> Arrays:
    """All that is kept of an RGB image: a grey JPEG to judge by, and keypoints and a sketch to search by."""
    studied = study(pixels, _SIDE)
    grey = studied.grey.image
    found = keypoints.find(grey, _KEYPOINTS)
    return {
        "jpeg": np.frombuffer(_best_jpeg(grey), np.uint8),
        "real_share": np.array([studied.real_share], np.float32),
        "points": found.points,
        "descriptors": found.descriptors,
        "extent": found.extent,
        "sketch": studied.sketch,
    }


def picture(fingerprint: Arrays) -> np.ndarray:
    """The kept image, as RGB. It is grey, and has at most 250,000 pixels."""
    return from_bytes(fingerprint["jpeg"].tobytes())


def related(pixels: np.ndarray, fingerprints: Sequence[Arrays]) -> dict[int, Likeness]:
    """By index, the fingerprints that are not "different" from RGB `pixels`.

    Each transform leads from `pixels` to that fingerprint's `picture`.
    """
    if not fingerprints:
        return {}
    sought = study(pixels)
    with serial_algebra():
        windows = sketches.windows(sought.sketch)
        likeness_to = partial(_likeness, sought, sought.keypoints, windows)
        found = list(in_order(likeness_to, map(_Reference.of, fingerprints), THREADS))
    return {index: likeness for index, likeness in enumerate(found) if likeness}


def group(fingerprints: Sequence[Arrays]) -> tuple[np.ndarray, np.ndarray]:
    """Two numbers an image: one shared by the images of an object, and one by those of a composition.

    Each is the lowest index in its group. Each image is tried against a shortlist of the others.
    """
    works, designs = np.arange(len(fingerprints)), np.arange(len(fingerprints))
    with serial_algebra():
        references = [_Reference.of(fingerprint) for fingerprint in fingerprints]
        partners = shortlist.partners([r.keypoints for r in references], [r.middles for r in references])
        jobs = zip(references, ([references[i] for i in each] for each in partners), strict=True)
        for later, relations in enumerate(in_order(lambda job: _relations(*job), jobs, THREADS)):
            for earlier, relation in zip(partners[later], relations, strict=True):
                if relation != "different":
                    _join(designs, earlier, later)
                if relation == "same-object":
                    _join(works, earlier, later)
    return works, designs


@dataclass(frozen=True)
class _Reference:
    """A fingerprint, ready to be searched. Its picture is decoded only to test a guess."""

    fingerprint: Arrays
    keypoints: keypoints.Keypoints
    middles: sketches.Views

    @classmethod
    def of(cls, fingerprint: Arrays) -> "_Reference":
        found = keypoints.Keypoints(fingerprint["points"], fingerprint["descriptors"], fingerprint["extent"])
        return cls(fingerprint, found, sketches.middles(fingerprint["sketch"]))

    @cached_property
    def digest(self) -> str:
        return sha256(pack_arrays(self.fingerprint))

    def study(self) -> Study:
        grey = cv2.cvtColor(picture(self.fingerprint), cv2.COLOR_RGB2GRAY)
        return Study(Pyramid(grey), grey.shape, self.fingerprint["real_share"].item())


def _relations(reference: _Reference, others: Sequence[_Reference]) -> list[str]:
    """To each of `others`. They are remembered, so that one more image costs only its own comparisons."""
    key = VERSION, reference.digest
    known = json.loads(recall("relations", key) or "{}")
    if new := [other for other in others if other.digest not in known]:
        studied, windows = reference.study(), sketches.windows(reference.fingerprint["sketch"])
        for other in new:
            likeness = _likeness(studied, reference.keypoints, windows, other)
            known[other.digest] = likeness.relation if likeness else "different"
        remember("relations", key, json.dumps(known).encode())
    return [known[other.digest] for other in others]


def _likeness(
    sought: Study, points: keypoints.Keypoints, windows: sketches.Views, reference: _Reference
) -> Likeness | None:
    """None if they are different."""
    warps = keypoints.guesses(points, reference.keypoints) + sketches.guesses(windows, reference.middles)
    likeness = judge(sought, reference.study(), warps) if warps else None
    return likeness if likeness and likeness.relation != "different" else None


def _best_jpeg(grey: np.ndarray) -> bytes:
    """At the highest quality that fits, or else at the lowest."""
    encoded = partial(to_jpeg, grey, max(grey.shape))
    fitting = bisect_right(_JPEG_QUALITIES, _MOST_JPEG_BYTES, key=lambda quality: len(encoded(quality)))
    return encoded(_JPEG_QUALITIES[max(0, fitting - 1)])


def _join(groups: np.ndarray, first: int, second: int) -> None:
    lower, higher = sorted(groups[[first, second]])
    groups[groups == higher] = lower
