"""Pastiches (Thomas and Kovashka 2016, section 6.3): a maker's objects, where the maker would put them.

The paper names scenes with a network trained on 205 kinds of photograph, and takes its backgrounds from
Flickr. Here the kinds of scene are clusters of the references, and the backgrounds are by other hands.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dossier.analyses.links import figures, networks
from dossier.analyses.links.networks import Box
from dossier.imaging.pictures import resized, shrink

VERSION = 1

_SCENE_SHAPE = (224, 224)
_WORKS_A_SCENE = 12
_MOST_SCENES = 8
_LARGEST_OBJECT = 0.8
_MOST_PASTED = 4
_JITTER = 0.04
_FEATHER = 0.003


@dataclass(frozen=True)
class Item:
    """An object in one of the maker's works. `mask` covers `box`, at any size."""

    work: int
    label: str
    box: Box
    mask: np.ndarray


@dataclass(frozen=True)
class Plan:
    """A background, and the cut-outs to paste on it, each with the box that it goes into."""

    background: int
    pasted: tuple[tuple[Item, Box], ...]

    @property
    def works(self) -> frozenset[int]:
        return frozenset({self.background, *(item.work for item, _ in self.pasted)})


def scene_features(pixels: np.ndarray) -> np.ndarray:
    [patches] = networks.describe_patches([resized(pixels, *_SCENE_SHAPE)])
    return patches.mean(axis=0)


def find_objects(pixels: np.ndarray) -> list[tuple[str, Box, np.ndarray]]:
    """Each object's label, box and mask. One that is nearly the whole picture is a scene, not an object."""
    picture = shrink(pixels, figures.PICTURE_SIDE)
    objects = []
    for detection, mask in figures.cut_out([picture], networks.detect([picture], figures.LIKELY))[0]:
        if mask.mean() <= _LARGEST_OBJECT:
            left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
            box = np.divide([left, top, left + width, top + height], mask.shape[::-1] * 2)
            objects.append(
                (detection.label, tuple(box.tolist()), mask[top : top + height, left : left + width])
            )
    return objects


def sort_scenes(features: np.ndarray) -> np.ndarray:
    """The kind of scene of each work, numbered from 0."""
    from scipy.cluster.hierarchy import fcluster, linkage

    kinds = int(np.clip(len(features) // _WORKS_A_SCENE, 1, _MOST_SCENES))
    directions = features / np.linalg.norm(features, axis=1, keepdims=True)
    return fcluster(linkage(directions, "ward"), kinds, "maxclust") - 1


def plan(
    items: Sequence[Item], scenes: np.ndarray, others: Sequence[int], count: int, seed: int = 0
) -> list[Plan]:
    """Draw scenes as often as the maker sets objects in them, and objects and places given the scene.

    Drawing one of the maker's works and taking its arrangement does all three at once, and keeps objects
    that belong together. No background is used twice until all those of its kind have been used.
    """
    random = np.random.default_rng(seed)
    by_work, by_label = defaultdict(list), defaultdict(list)
    for item in items:
        by_work[item.work].append(item)
        by_label[item.label].append(item)
    uses = dict.fromkeys(random.permutation(others).tolist(), 0)
    plans = []
    for model in random.choice(sorted(by_work), count):
        background = min(
            [work for work in uses if scenes[work] == scenes[model]] or uses, key=uses.__getitem__
        )
        uses[background] += 1
        pasted = []
        for slot in sorted(by_work[model], key=lambda item: -networks.box_area(item.box))[:_MOST_PASTED]:
            choices = [item for item in by_label[slot.label] if item.work != model] or [slot]
            box = np.array(slot.box) + np.tile(random.normal(0, _JITTER, 2), 2)
            pasted.append((choices[random.integers(len(choices))], tuple(box.tolist())))
        plans.append(Plan(background, tuple(pasted)))
    return plans


def compose(plan: Plan, images: Mapping[int, np.ndarray]) -> np.ndarray:
    """Paste each cut-out about the centre of its box, with the box's area and its own proportions."""
    canvas = images[plan.background].copy()
    size = np.array(canvas.shape[:2])
    for item, box in plan.pasted:
        source = images[item.work]
        left, top, right, bottom = np.rint(np.multiply(item.box, source.shape[1::-1] * 2)).astype(int)
        piece = source[top : max(bottom, top + 1), left : max(right, left + 1)]
        own = np.array(piece.shape[:2])
        scale = min(np.sqrt(networks.box_area(box) * size.prod() / own.prod()), *(size / own))
        shape = np.maximum(1, (own * scale).astype(int))
        centre = np.array([box[1] + box[3], box[0] + box[2]]) / 2 * size
        top, left = np.clip((centre - shape / 2).astype(int), 0, size - shape)
        cover = cv2.resize(item.mask.astype(np.float32), shape[::-1])
        cover = cv2.GaussianBlur(cover, (0, 0), _FEATHER * size.max(), borderType=cv2.BORDER_CONSTANT)
        under = canvas[top : top + shape[0], left : left + shape[1]]
        under[:] = cv2.blendLinear(resized(piece, *shape[:2]), under, cover, 1 - cover)
    return canvas


def marked(pixels: np.ndarray) -> np.ndarray:
    """A copy with the word GENERATED across its foot, so that the picture says so wherever it goes."""
    scale = pixels.shape[1] / 400
    band = np.zeros((round(30 * scale) + 1, pixels.shape[1], 3), np.uint8)
    origin = round(8 * scale), round(23 * scale)
    cv2.putText(
        band, "GENERATED PASTICHE", origin, cv2.FONT_HERSHEY_SIMPLEX, 0.8 * scale, (255,) * 3, 2, cv2.LINE_AA
    )
    return np.vstack([pixels, band])
