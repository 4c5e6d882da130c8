"""Which of a case's images may show cloth, and at what scale."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from dossier.case.contents import Contents
from dossier.case.dimensions import Dimensions
from dossier.case.facts import ComparisonFacts, Lined
from dossier.case.photographs import Photograph, view_name
from dossier.case.plates import Plate, kinds_of
from dossier.case.scales import Scale, parse_scale, scale_of_whole
from dossier.case.settings import Key, Settings
from dossier.case.supports import is_said_to_be_lined
from dossier.case.tables import column_key
from dossier.errors import DossierError
from dossier.imaging.shape import shape_problem

Shows = Literal["x-ray", "back"]


@dataclass(frozen=True)
class CanvasView:
    """An X-ray, or a photograph of the back."""

    photograph: Photograph
    shows: Shows
    lined: Lined
    scale: Scale | None
    """None if it is not known."""
    is_scale_assumed: bool = False
    """Whether only its shape says that it shows the whole work."""

    @property
    def path(self) -> Path:
        return self.photograph.path


def own_views(
    plates: Sequence[Plate],
    scaled: Mapping[Path | None, str],
    size: Dimensions | None,
    settings: Settings,
    contents: Contents,
) -> Iterator[CanvasView]:
    """`scaled` has the key under [scales] for each file that is named there."""
    kinds = {plate.path: kinds_of(view_name(plate.path, contents)) for plate in plates}
    views = {path: shows for path in kinds if (shows := _shown(kinds[path]))}
    for path, name in scaled.items():
        if path and path not in views:
            message = f"“{name}” has a scale, but is not a plate that is named as an X-ray or as the back."
            settings.report(("scales", column_key(name)), message, "Put x-ray or back in its name.")
    lined = settings.facts.lined or ("yes" if is_said_to_be_lined(settings.facts.medium) else "")
    for path, shows in views.items():
        photograph = Photograph(path, contents.name(path), size, None)
        if typed := settings.facts.scales.get(scaled.get(path, ""), "").strip():
            scale = _stated(photograph, typed, ("scales", column_key(scaled[path])), settings)
        else:
            # The four films of one X-ray each have the work's shape, at twice the scale.
            alike = {other.with_suffix("") for other in views if kinds[other] == kinds[path]}
            scale = _whole(photograph) if len(alike) == 1 and "detail" not in kinds[path] else None
        yield CanvasView(photograph, shows, lined, scale, is_scale_assumed=not typed)


def comparison_view(
    photograph: Photograph, stated: ComparisonFacts, where: Key, settings: Settings
) -> CanvasView | None:
    """None for a comparison that shows a front."""
    kinds = [stated.shows] if stated.shows else kinds_of(photograph.path.name)
    if not (shows := _shown(kinds)):
        if stated.scale:
            message = "scale is given for an image that is not said to show cloth."
            settings.report((*where, "scale"), message, 'Add shows = "x-ray" or shows = "back".')
        return None
    if stated.scale:
        scale = _stated(photograph, stated.scale, (*where, "scale"), settings)
    else:
        scale = None if "detail" in kinds_of(photograph.path.name) else _whole(photograph)
    if stated.shows and not (stated.scale or stated.dimensions):
        message = f"the threads in {photograph.path.name} cannot be counted without a scale."
        settings.report((*where, "shows"), message, 'Add scale = "600 dpi", or the whole work’s dimensions.')
    if scale and scale.source == "given":  # so it may be a detail, of any shape
        photograph = replace(photograph, size=None)
    is_assumed = not (stated.scale or photograph.corners)
    return CanvasView(photograph, shows, stated.lined, scale, is_assumed)


def _shown(kinds: Sequence[str]) -> Shows | None:
    return "x-ray" if "x-ray" in kinds else "back" if "back" in kinds else None


def _stated(photograph: Photograph, typed: str, key: Key, settings: Settings) -> Scale | None:
    if column_key(typed) == "whole":
        if not (scale := _whole(photograph)):
            message = f"{photograph.path.name} is said to be whole, but has not the shape of a stated size."
            settings.report(key, message, 'Crop it to the work, or give its scale, as "600 dpi".')
        return scale
    try:
        return parse_scale(typed)
    except DossierError as error:
        settings.report(key, f"the scale of {photograph.path.name}, “{typed}”: {error}")
        return None


def _whole(photograph: Photograph) -> Scale | None:
    """The scale at which the image is the whole work, if it has that shape."""
    try:
        pixels, size = photograph.canvas_px(), photograph.size
    except DossierError:  # a bad file or bad corners, which are reported where they are checked
        return None
    if not size or shape_problem(*pixels, size.height_cm, size.width_cm):
        return None
    return scale_of_whole(*pixels, size.height_cm, size.width_cm)
