"""Among many images, the few pairs that are worth aligning."""

from collections.abc import Sequence

import numpy as np
import scipy

from dossier.imaging.alignment.keypoints import MIRROR_SIGNS, Keypoints
from dossier.imaging.alignment.sketches import Views

_FEWEST_NEAREST = 8
_NEAREST_IN_ALL = 3000  # shared out among the images, so that a small set is searched more widely
_WORD_BITS = 22
_MOST_IMAGES_A_WORD = 30
_BATCH = 256


def partners(keypoints: Sequence[Keypoints], middles: Sequence[Views]) -> list[list[int]]:
    """For each image, the earlier ones that share most keypoints with it, or are most alike in shapes."""
    if len(keypoints) < 2:
        return [[] for _ in keypoints]
    count = min(max(_FEWEST_NEAREST, _NEAREST_IN_ALL // len(keypoints)), len(keypoints) - 1)
    words, words_either_way = _words(keypoints)
    upright = np.array([views.vectors[-1] for views in middles])
    earlier: list[set[int]] = [set() for _ in keypoints]
    for start in range(0, len(keypoints), _BATCH):
        batch = slice(start, start + _BATCH)
        turned = np.array([views.vectors for views in middles[batch]])
        by_shapes = (np.concatenate(turned) @ upright.T).reshape(*turned.shape[:2], -1).max(1)
        by_keypoints = (words_either_way[batch] @ words.T).toarray()
        for scores in (by_shapes, by_keypoints):
            nearest = np.argpartition(-scores, count)[:, : count + 1]  # one of them is the image itself
            for index, others in enumerate(nearest.tolist(), start):
                for other in others:
                    earlier[max(index, other)].add(min(index, other))
    return [sorted(others - {index}) for index, others in enumerate(earlier)]


def _words(keypoints: Sequence[Keypoints]) -> "tuple[scipy.sparse.csr_array, scipy.sparse.csr_array]":
    """Two tables of images × words: the words that each has, and those that it or its mirror image has.

    A keypoint's word says which of its descriptor's most telling numbers are above their mean. Two views of
    one keypoint often have the same word, and two unrelated keypoints seldom.
    """
    descriptors = np.concatenate([each.descriptors for each in keypoints])
    images = np.repeat(np.arange(len(keypoints)), [len(each.descriptors) for each in keypoints])
    sample = descriptors[:: len(descriptors) // 50_000 + 1] if len(descriptors) else MIRROR_SIGNS[None]
    telling = np.argsort(-sample.std(0), kind="stable")[:_WORD_BITS]
    means, signs = sample.mean(0)[telling], MIRROR_SIGNS[telling].astype(np.int8)

    def table(values: np.ndarray) -> scipy.sparse.csr_array:
        words = (values > means) @ 2 ** np.arange(_WORD_BITS)
        rare = np.bincount(words)[words] <= _MOST_IMAGES_A_WORD
        entries = np.ones(rare.sum(), np.float32), (images[rare], words[rare])
        return scipy.sparse.csr_array(entries, shape=(len(keypoints), 2**_WORD_BITS)).sign()

    plain = table(descriptors[:, telling])
    return plain, plain + table(descriptors[:, telling] * signs)
