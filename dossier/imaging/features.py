"""What the two frozen networks that the default analyses share see in an image."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import safetensors.torch
import torch

from dossier.imaging.backbone import Runtime, normalised
from dossier.imaging.weights import BACKBONE, TRANSFORMER, weights_file


def convolutional(runtime: Runtime) -> Any:
    """The ImageNet-22k classifier. Its 18 blocks fall into stages of 3, 3, 9 and 3."""
    return _frozen(BACKBONE, runtime)


def transformer(runtime: Runtime) -> Any:
    """DINOv2, which has 12 blocks and patches of 14 px."""
    return _frozen(TRANSFORMER, runtime)


def block_outputs(images: torch.Tensor, blocks: Sequence[int], runtime: Runtime) -> list[torch.Tensor]:
    """The convolutional network's activations (n × points × channels), run no deeper than `blocks` go.

    The images are n × height × width × 3, with levels from 0 to 255, on the runtime's device.
    """
    model = convolutional(runtime)
    steps = [
        (stage.downsample if n == 0 else None, block)
        for stage in model.stages
        for n, block in enumerate(stage.blocks)
    ]
    activations = model.stem(normalised(images, model.pretrained_cfg, runtime))
    found = []
    for index, (downsample, block) in enumerate(steps[: max(blocks) + 1]):
        activations = block(activations if downsample is None else downsample(activations))
        if index in blocks:
            found.append(activations.permute(0, 2, 3, 1).flatten(1, 2))
    return found


def token_outputs(images: torch.Tensor, blocks: Sequence[int], runtime: Runtime) -> list[torch.Tensor]:
    """The same for the transformer, at any whole number of patches. The class token comes first."""
    model = transformer(runtime)
    patches = model.patch_embed.proj(normalised(images, model.pretrained_cfg, runtime))
    tokens = torch.cat([model.cls_token.expand(len(images), -1, -1), patches.flatten(2).mT], 1)
    tokens = tokens + _positions(tuple(patches.shape[2:]), runtime)
    found = []
    for index, block in enumerate(model.blocks[: max(blocks) + 1]):
        tokens = block(tokens)
        if index in blocks:
            found.append(tokens)
    return found


def means(outputs: Sequence[torch.Tensor]) -> torch.Tensor:
    """A row for each image: every output's mean over its points, side by side, in fp32."""
    return torch.cat([output.float().mean(1) for output in outputs], 1)


@cache
def _frozen(name: str, runtime: Runtime) -> Any:
    """Built without storage, since filling a network with random numbers takes longer than loading it."""
    import timm

    with torch.device("meta"):
        model = timm.create_model(name)
    model.load_state_dict(safetensors.torch.load_file(weights_file(f"timm/{name}")), assign=True)
    return (
        model.eval()
        .requires_grad_(False)
        .to(runtime.device, runtime.dtype, memory_format=torch.channels_last)
    )


@lru_cache(maxsize=32)
def _positions(grid: tuple[int, ...], runtime: Runtime) -> torch.Tensor:
    """The transformer's position embedding for a grid of patches. timm would resample it for every batch."""
    from timm.layers import resample_abs_pos_embed

    with safetensors.safe_open(weights_file(f"timm/{TRANSFORMER}"), "pt") as file:
        learnt = file.get_tensor("pos_embed")
    return resample_abs_pos_embed(learnt, list(grid)).to(runtime.device, runtime.dtype)
