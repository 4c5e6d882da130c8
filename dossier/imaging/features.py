"""What the two frozen networks that the default analyses share see in an image.

They are run from timm's weights, and the tests hold them to timm's results. timm itself takes longer to
import than a quarter of a work's tiles take to score.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce

import torch
from torch.nn import functional

from dossier.imaging.backbone import IMAGENET, Runtime, normalised
from dossier.imaging.layers import Layer, Layers
from dossier.imaging.weights import BACKBONE, TRANSFORMER

_STAGES = (3, 3, 9, 3)
_TRANSFORMER_BLOCKS = 12
_HEADS = 6
_LEARNT_GRID = (37, 37)


@dataclass(frozen=True)
class Network:
    stem: Layer
    blocks: Sequence[Layer]
    runtime: Runtime

    def outputs(self, images: torch.Tensor, blocks: Sequence[int]) -> list[torch.Tensor]:
        """Those blocks' activations, n × points × channels. Nothing deeper is run.

        The images are n × height × width × 3, with levels from 0 to 255, on the runtime's device.
        """
        points, found = self.stem(normalised(images, IMAGENET, self.runtime)), []
        for index, block in enumerate(self.blocks[: max(blocks) + 1]):
            points = block(points)
            if index in blocks:
                found.append(points.flatten(1, -2))
        return found


def means(outputs: Sequence[torch.Tensor]) -> torch.Tensor:
    """A row for each image: every output's mean over its points, side by side, in fp32."""
    return torch.cat([output.mean(1, dtype=torch.float32) for output in outputs], 1)


@cache
def convolutional(runtime: Runtime) -> Network:
    """ConvNeXt-tiny (Liu et al. 2022): 18 blocks in four stages, each at half the size of the one before."""
    layers, blocks = Layers(BACKBONE, runtime), []
    for stage, depth in enumerate(_STAGES):
        for number in range(depth):
            name = f"stages.{stage}.blocks.{number}"
            mlp = layers.perceptron(f"{name}.mlp", f"{name}.gamma")
            block = _residual(layers.depthwise(f"{name}.conv_dw"), layers.norm(f"{name}.norm"), mlp)
            if stage and not number:
                halving = f"stages.{stage}.downsample"
                block = _chain(layers.norm(f"{halving}.0"), layers.patches(f"{halving}.1"), block)
            blocks.append(block)
    return Network(_chain(layers.patches("stem.0"), layers.norm("stem.1")), blocks, runtime)


@cache
def classifier(runtime: Runtime) -> Layer:
    """From the means of ConvNeXt's last block to the log odds of the ImageNet-22k classes."""
    layers = Layers(BACKBONE, runtime)
    return _chain(layers.placed, layers.norm("head.norm"), layers.linear("head.fc"))


@cache
def transformer(runtime: Runtime, antialias: bool = True) -> Network:
    """DINOv2-small (Oquab et al. 2024), for any whole number of 14 px patches. The class token is first.

    `antialias` is for resizing its learnt positions to the image's grid, as timm does.
    """
    layers = Layers(TRANSFORMER, runtime)
    patches, places = layers.patches("patch_embed.proj"), layers.stored["pos_embed"]
    first = layers.placed(layers.stored["cls_token"] + places[:, :1])

    @lru_cache(maxsize=32)
    def positions(grid: torch.Size) -> torch.Tensor:
        learnt = places[:, 1:].unflatten(1, _LEARNT_GRID).movedim(3, 1)
        return layers.placed(
            functional.interpolate(learnt, grid, mode="bicubic", antialias=antialias).movedim(1, 3)
        )

    def stem(images: torch.Tensor) -> torch.Tensor:
        points = patches(images)
        tokens = (points + positions(points.shape[1:3])).flatten(1, 2)
        return torch.cat([first.expand(len(tokens), -1, -1), tokens], 1)

    def block(name: str) -> Layer:
        gather = (
            layers.linear(f"{name}.attn.qkv"),
            _attend,
            layers.linear(f"{name}.attn.proj", scale=f"{name}.ls1.gamma"),
        )
        mlp = layers.perceptron(f"{name}.mlp", f"{name}.ls2.gamma")
        return _chain(
            _residual(layers.norm(f"{name}.norm1"), *gather), _residual(layers.norm(f"{name}.norm2"), mlp)
        )

    return Network(stem, [block(f"blocks.{number}") for number in range(_TRANSFORMER_BLOCKS)], runtime)


@cache
def transformer_norm(runtime: Runtime) -> Layer:
    """The layer norm that DINOv2 ends with."""
    return Layers(TRANSFORMER, runtime).norm("norm")


def _attend(tokens: torch.Tensor) -> torch.Tensor:
    queries, keys, values = tokens.unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
    if tokens.is_cpu and tokens.dtype == torch.bfloat16:  # There, torch's own takes twice as long.
        attended = (queries / queries.shape[-1] ** 0.5 @ keys.mT).softmax(-1) @ values
    else:
        attended = functional.scaled_dot_product_attention(queries, keys, values)
    return attended.transpose(1, 2).flatten(2)


def _chain(*layers: Layer) -> Layer:
    return lambda points: reduce(lambda found, layer: layer(found), layers, points)


def _residual(*layers: Layer) -> Layer:
    change = _chain(*layers)
    return lambda points: change(points).add_(points)
