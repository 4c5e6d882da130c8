"""What two frozen networks see in a whole image."""

from functools import cache, partial
from typing import Any

import cv2
import numpy as np
import torch
from timm.data import ImageNetInfo

from dossier.cache import Arrays
from dossier.imaging.backbone import Runtime, as_input, in_batches, on_device, pretrained
from dossier.imaging.features import block_outputs, convolutional, means, token_outputs

PAPER_NETWORK = "resnet50.a1_in1k"

_CONVOLUTION_BLOCKS = (8, 11, 14, 17)
_TRANSFORMER_BLOCKS = (5, 8, 11)
_MOST_ELONGATED = 4
_SUBJECTS = 12
# WordNet's nouns for hominids, the body, groups and kinds of people. Some are slurs; all become "person".
_PEOPLE = (
    ("n02471762", "n02479000"),
    ("n05216365", "n05611302"),
    ("n07942152", "n08491826"),
    ("n09483738", "n11408559"),
)
# Classes that say what a picture is and not what it shows. They would head the list of every painter.
_MEDIA = frozenset(
    (
        *("oil paint", "encaustic", "artwork", "nude", "Fauve", "tapestry", "pulp", "silverpoint", "sketch"),
        *("triptych", "watercolor", "jigsaw puzzle", "color wash", "negative", "masterpiece", "book jacket"),
        *("paint", "mosaic", "ultramarine", "comic book", "chromatic color", "gravure", "finger-painting"),
        *("record sleeve", "batik", "black", "coal black", "graffito", "pieta", "map"),
    )
)


def whole_view(pixels: np.ndarray, side: int, step: int) -> np.ndarray:
    """The uncropped image with the area of a square of `side`, and sides that are multiples of `step`."""
    stretch = np.sqrt(np.clip(pixels.shape[1] / pixels.shape[0], 1 / _MOST_ELONGATED, _MOST_ELONGATED))
    size = [round(side * factor / step) * step for factor in (stretch, 1 / stretch)]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def deep_features(pixels: np.ndarray, runtime: Runtime) -> Arrays:
    """Mean activations of middle and late layers, and the likeliest ImageNet-22k classes."""
    (seen,) = in_batches(partial(_convolved, runtime), [whole_view(pixels, 288, 32)], runtime)
    (tokens,) = in_batches(partial(_tokens, runtime), [whole_view(pixels, 294, 14)], runtime)
    return seen | {"deep": np.concatenate([seen["deep"], tokens]).astype(np.float16)}


def paper_features(pixels: np.ndarray, runtime: Runtime) -> Arrays:
    """The paper's best features, from ResNet-50: its last pooled layer, and its class scores."""
    model = _paper_network(runtime)

    def layers(images: np.ndarray) -> Arrays:
        last = model.forward_features(as_input(images, model.pretrained_cfg, runtime)).mean((2, 3))
        return {"pooled": last[0].half().cpu().numpy(), "classes": model.fc(last)[0].half().cpu().numpy()}

    return in_batches(layers, [cv2.resize(pixels, (224, 224), interpolation=cv2.INTER_AREA)], runtime)[0]


def _convolved(runtime: Runtime, images: np.ndarray) -> Arrays:
    outputs = block_outputs(on_device(images, runtime), _CONVOLUTION_BLOCKS, runtime)
    classes = convolutional(runtime).head(means(outputs[-1:]).to(runtime.dtype)[..., None, None])[0].float()
    classes[_media()] = -torch.inf
    seen = classes.softmax(0).topk(_SUBJECTS)
    return {
        "deep": means(outputs)[0].cpu().numpy(),
        "subjects": seen.indices.cpu().numpy().astype(np.int16),
        "subject_shares": seen.values.cpu().numpy().astype(np.float16),
    }


def _tokens(runtime: Runtime, images: np.ndarray) -> np.ndarray:
    """The mean patch token of each chosen block, and then the last class token."""
    outputs = token_outputs(on_device(images, runtime), _TRANSFORMER_BLOCKS, runtime)
    return means([*(tokens[:, 1:] for tokens in outputs), outputs[-1][:, :1]])[0].cpu().numpy()


@cache
def subject_name(index: int) -> str:
    """An ImageNet-22k class in a word or two."""
    label = _classes().index_to_label_name(index)
    if any(first <= label < end for first, end in _PEOPLE):
        return "person"
    return _classes().label_name_to_description(label).partition(",")[0]


@cache
def _classes() -> ImageNetInfo:
    return ImageNetInfo("imagenet-22k")


@cache
def _media() -> list[int]:
    descriptions = enumerate(_classes().label_descriptions())
    return [index for index, names in descriptions if names.partition(",")[0] in _MEDIA]


@cache
def _paper_network(runtime: Runtime) -> Any:
    return pretrained(PAPER_NETWORK).to(runtime.device, runtime.dtype)
