"""Counting a case's X-rays and backs, and setting them beside its other canvases."""

from dataclasses import replace
from functools import partial

import numpy as np
from pydantic import TypeAdapter

from dossier.analyses.weave import result
from dossier.analyses.weave.compare import agreeing_turns, compare_canvases
from dossier.analyses.weave.count import Counted, count_threads, load_grey
from dossier.analyses.weave.lattice import Refusal
from dossier.analyses.weave.maps import Maps
from dossier.analyses.weave.profiles import thread_profiles
from dossier.analyses.weave.result import CLOSE_UP_CM, FOLDER, Canvas, Uncounted, Weave
from dossier.cache import Arrays, cached_arrays
from dossier.case.canvases import CanvasView, Shows
from dossier.case.facts import Lined
from dossier.case.folder import Case
from dossier.case.scales import WHOLE_ERROR, Scale
from dossier.errors import NotAssessed
from dossier.files import sha256
from dossier.imaging.pictures import Pictures, resized, to_jpeg, to_png
from dossier.software import code_version

_CLOSE_UP_PX = 600
_READING: TypeAdapter[Canvas | Uncounted] = TypeAdapter(Canvas | Uncounted)
_NO_SCALE = "Its scale is not known: none is given, and it is not shown to be the whole work, edge to edge."
_SURROUNDED = (
    "The cloth stops short of the image’s edges, so a frame or margin may be in view, and the work’s size "
    "does not give its scale. State the scale, or “whole” if all that shows is the work and its stretcher."
)


def assess(case: Case, *, reuse: bool) -> tuple[Weave | NotAssessed, Pictures]:
    """With `reuse`, an image that was counted before is not counted again."""
    pictures: Pictures = {}
    read_view = partial(_recalled if reuse else _read, pictures=pictures)
    read = [read_view(view, f"{FOLDER}{number}") for number, view in enumerate(case.canvas_views, 1)]
    own = [each for each in read if isinstance(each, Canvas)]
    if not own:
        reasons = (f"{each.title}: {each.reason}" for each in read if isinstance(each, Uncounted))
        return NotAssessed(" ".join(reasons)), {}
    others = [read_view(view, "") for view in case.other_canvases]
    own, back_differs = _against_the_back(own)
    own.sort(key=lambda each: (each.is_lining, each.shows == "back", -each.windows * each.cloths[0].share))
    rays = [each for each in own if each.shows == "x-ray"]
    return Weave(
        own=tuple(own),
        comparisons=compare_canvases(own[0], [each for each in others if isinstance(each, Canvas)]),
        uncounted=tuple(each for each in (*read, *others) if isinstance(each, Uncounted)),
        back_differs=back_differs,
        rays_differ=any(not agreeing_turns(rays[0], other) for other in rays[1:]),
    ), pictures


def _recalled(view: CanvasView, stem: str, pictures: Pictures) -> Canvas | Uncounted:
    """`_read`, from the cache if it can be."""

    def compute() -> Arrays:
        contents: Pictures = {}
        contents["reading"] = _READING.dump_json(_read(view, stem, contents))
        return {name: np.frombuffer(each, np.uint8) for name, each in contents.items()}

    stated = view.photograph.title, view.photograph.size, view.photograph.corners, view.shows, view.lined
    key = code_version(), sha256(view.path), *stated, view.scale, view.is_scale_assumed, stem
    contents = {name: each.tobytes() for name, each in cached_arrays("canvases", key, compute).items()}
    reading = _READING.validate_json(contents.pop("reading"))
    pictures |= contents
    return reading


def _read(view: CanvasView, stem: str, pictures: Pictures) -> Canvas | Uncounted:
    """A plate has a `stem`, under which its pictures are added to `pictures`. A comparison gets none."""
    title, scale = view.photograph.title, view.scale
    if not scale:
        return Uncounted(title, bool(stem), _NO_SCALE)
    grey, px_per_cm = load_grey(view.photograph, scale.px_per_cm)
    counted = count_threads(grey, px_per_cm)
    if isinstance(counted, Refusal):
        return Uncounted(title, bool(stem), counted.value)
    if view.is_scale_assumed and _bare_share(counted.maps) > WHOLE_ERROR:
        return Uncounted(title, bool(stem), _SURROUNDED)
    canvas = described(counted, title, view.shows, view.lined, scale)
    if stem:
        canvas = replace(canvas, maps=f"{stem}-maps.png")
        pictures[canvas.maps] = to_png(_levels(counted))
        if (close_up := _close_up(grey, px_per_cm, counted)) is not None:
            canvas = replace(canvas, close_up=f"{stem}-close-up.jpg")
            pictures[canvas.close_up] = to_jpeg(close_up, _CLOSE_UP_PX)
    return canvas


def _bare_share(maps: Maps) -> float:
    """How much of the image's sides lies beyond the cloth. A window with a sliver of cloth has a count."""
    has_count, bare_cm = np.isfinite(maps.densities).any(axis=0), 0.0
    for turns in range(4):
        if bare_rows := int(np.rot90(has_count, turns).any(axis=1).argmax()):
            bare_cm += (bare_rows - 1) * maps.step_cm + maps.window_cm
    return bare_cm / (sum(has_count.shape) * maps.step_cm)


def described(counted: Counted, title: str, shows: Shows, lined: Lined, scale: Scale) -> Canvas:
    """What a record keeps of a count, apart from its pictures."""
    maps = counted.maps
    half = maps.step_cm / 2
    edges = maps.x_cm[0] - half, maps.x_cm[-1] + half, maps.y_cm[-1] + half, maps.y_cm[0] - half
    profiles = (np.ma.masked_invalid(each.round(2)) for each in thread_profiles(maps))
    vertical, horizontal = (tuple(each.tolist()) for each in profiles)
    return Canvas(
        title=title,
        shows=shows,
        lined=lined,
        scale=Scale(round(scale.px_per_cm, 2), round(scale.error, 3), scale.source),
        cloths=counted.cloths,
        window_cm=round(maps.window_cm, 2),
        windows=maps.cloth.size,
        mapped_cm=tuple(np.round(edges, 2).tolist()),
        profiles=(vertical, horizontal),
        is_lining=shows == "back" and lined == "yes",
    )


def _against_the_back(own: list[Canvas]) -> tuple[list[Canvas], bool]:
    """The images with any further linings marked, and whether a back differs from every X-ray.

    Such a back is other cloth than lies under the ground. And an X-ray with a lining's counts may show the
    lining, as it does where that was stuck on with lead white.
    """
    rays, backs = ([each for each in own if each.shows == shows] for shows in ("x-ray", "back"))
    differing = [back for back in backs if rays and not any(agreeing_turns(back, ray) for ray in rays)]
    like_a_lining = [ray for ray in rays if any(b.is_lining and agreeing_turns(b, ray) for b in backs)]
    marked = [replace(each, is_lining=True) if each in (*differing, *like_a_lining) else each for each in own]
    return marked, bool(differing)


def _levels(counted: Counted) -> np.ndarray:
    """The four maps, one below another, as uint8."""
    cloth, maps = counted.cloths[0], counted.maps
    densities = np.log(maps.densities / np.reshape(cloth.threads_per_cm, (2, 1, 1))) * result.DENSITY_LEVELS
    angles = (maps.angles - np.reshape(cloth.tilt, (2, 1, 1))) * result.ANGLE_LEVELS
    levels = np.clip(np.round(np.vstack([*densities, *angles])) + result.MIDDLE_LEVEL, 1, 255)
    return np.nan_to_num(levels, nan=result.BLANK).astype(np.uint8)


def _close_up(grey: np.ndarray, px_per_cm: float, counted: Counted) -> np.ndarray | None:
    """The counted place nearest the middle, at full contrast; None if the image is smaller."""
    side, maps = round(CLOSE_UP_CM * px_per_cm), counted.maps
    if side > min(grey.shape):
        return None
    rows, columns = np.nonzero(np.isfinite(maps.densities).all(axis=0))
    centres = np.column_stack([maps.y_cm[rows], maps.x_cm[columns]]) * px_per_cm
    centre = centres[np.hypot(*(centres - np.divide(grey.shape, 2)).T).argmin()]
    top, left = np.clip(np.round(centre - side / 2).astype(int), 0, np.subtract(grey.shape, side))
    square = grey[top : top + side, left : left + side]
    stretched = np.interp(square, np.quantile(square, [0.005, 0.995]), [0, 255]).astype(np.uint8)
    return resized(stretched, _CLOSE_UP_PX, _CLOSE_UP_PX)
