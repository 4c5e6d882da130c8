"""A case folder, read and checked as a whole. Pixels are decoded only to explain a wrong shape."""

import posixpath
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from dossier.case.alignments import check_regions, with_points
from dossier.case.canvases import CanvasView, comparison_view, own_views
from dossier.case.citations import evident_citations
from dossier.case.contents import Contents
from dossier.case.dimensions import Dimensions, parse_dimensions
from dossier.case.exhibit_list import Described, read_exhibit_list
from dossier.case.facts import Facts
from dossier.case.note_pictures import NotePicture
from dossier.case.paths import Finder, files_under, is_inside, relative_name, slashed
from dossier.case.photographs import Photograph, check_photograph, choose_front, readable_size, view_name
from dossier.case.plain import encoding_warnings
from dossier.case.plates import Plate, default_caption, kind_of
from dossier.case.problems import ProblemsFound
from dossier.case.settings import SETTINGS_NAMES, Key, Settings, read_settings
from dossier.case.tables import TABLE_SUFFIXES, column_key
from dossier.case.text import TEXT_SUFFIXES
from dossier.case.writings import check_citations, read_writings
from dossier.case.years import Years, parse_years
from dossier.errors import DossierError, Problem
from dossier.imaging.decode import IMAGE_SUFFIXES
from dossier.imaging.shape import shape_problem
from dossier.text import listed

T = TypeVar("T")

_ASKED_OF_THE_EXPERT = ("qualifications", "publications", "testimony", "fee")
_ASKED_AS_NOTES = ("instructions", "material_relied_on", "who_ran_the_tests", "range_of_opinion")


@dataclass(frozen=True)
class Case:
    """Everything that a case folder says, with the files that it names found."""

    folder: Path
    facts: Facts
    size: Dimensions | None
    front: Path
    claimed: Years | None = None
    other_fronts: tuple[Path, ...] = ()
    """Further photographs of the front that show the canvas alone."""
    mask: Path | None = None
    plates: tuple[Plate, ...] = ()
    comparisons: tuple[Photograph, ...] = ()
    """Other fronts."""
    canvas_views: tuple[CanvasView, ...] = ()
    """The plates that may show the work's cloth."""
    other_canvases: tuple[CanvasView, ...] = ()
    """The comparisons that may show theirs."""
    notes: dict[str, str] = field(default_factory=dict)
    """Each note's Markdown."""
    note_files: dict[str, Path] = field(default_factory=dict)
    note_pictures: dict[str, NotePicture] = field(default_factory=dict)
    """By the names that the notes cite them by, which start with "notes/"."""
    provenance: Path | None = None
    provenance_prose: Path | None = None
    """The prose that `provenance`, a table, takes precedence over."""
    materials: Path | None = None
    extra_materials: Path | None = None
    dating: Path | None = None
    red_flag_names: Path | None = None
    exhibits: tuple[Path, ...] = ()
    described_exhibits: dict[str, Described] = field(default_factory=dict)
    """By their names within documents/."""
    citing_texts: dict[Path, str] = field(default_factory=dict)
    """What may cite a plate or an exhibit besides the notes, by its file: captions and the like."""
    references: tuple[Path, ...] = ()
    """Reference folders, or one model file."""
    link_index: Path | None = None
    link_masks: tuple[Path, ...] = ()
    logo: Path | None = None
    templates: Path | None = None
    files: tuple[Path, ...] = ()
    """Every input file inside the folder, apart from references and a figure index."""
    warnings: tuple[Problem, ...] = ()

    @property
    def photograph(self) -> Photograph:
        """The front view with its size and corners; its `load` gives the pixels to analyse."""
        return Photograph(self.front, self.facts.title, self.size, self.facts.corners)

    @property
    def plates_to_align(self) -> list[Plate]:
        """Those that may show the front, and any other for which the expert gives matching points."""
        return [plate for plate in self.plates if plate.kind != "back" or plate.points]

    @property
    def exhibit_names(self) -> list[str]:
        """Each exhibit's name within documents/."""
        return [relative_name(path, self.folder).partition("/")[2] for path in self.exhibits]

    @property
    def figure_names(self) -> dict[str, str]:
        """The notes' pictures, by the names that may cite them. A file's name cites its first showing."""
        files = {
            relative_name(picture.source, self.folder): name
            for name, picture in reversed(self.note_pictures.items())
            if isinstance(picture.source, Path)
        }
        return {name: name for name in self.note_pictures} | files


@dataclass(frozen=True)
class Inspection:
    """As much of a case as could be read, and all that is wrong with it."""

    case: Case
    problems: tuple[Problem, ...]
    front_is_fit: bool
    """If not, `case.front` may name no file."""
    settings: Settings


def read_case(folder: Path, *, stored: bool = False) -> Case:
    """Read a case folder, or raise one `DossierError` that lists every problem.

    `stored` is for a version's copy of a case: references, a figure index and anything else that lay
    outside the folder are then not looked for.
    """
    inspection = inspect_case(folder, stored=stored)
    if inspection.problems:
        raise ProblemsFound(*inspection.problems)
    return inspection.case


def lone_image(image: Path, size: Dimensions | None, artist: str) -> Case:
    """The case of one photograph with no folder of its own."""
    return Case(image.parent, Facts(title=image.name, artist=artist, dimensions=""), size, image)


def inspect_case(folder: Path, *, stored: bool = False) -> Inspection:
    """Read on past each problem. Raises only if there is no case.toml to read."""
    return _Reader(folder, stored).inspect()


class _Reader:
    def __init__(self, folder: Path, stored: bool) -> None:
        if folder.name.casefold() == "case.toml" and folder.is_file():
            folder = folder.parent
        if not folder.is_dir():
            raise DossierError(f"{folder}: there is no such folder. `dossier new` makes a case folder.")
        self.folder, self.stored, self.contents = folder, stored, Contents(folder)
        self.toml = self._case_toml()
        self.settings = read_settings(self.toml)
        self.facts = self.settings.facts
        self.images = self._images()
        self.finder = Finder(folder, self.images)

    def inspect(self) -> Inspection:
        facts, contents = self.facts, self.contents
        size = self._size(("dimensions",), facts.dimensions)
        mask = self._value(("mask",), facts.mask, self.finder.inside)
        masks = [self._value(("links", "masks"), name, self.finder.inside) for name in facts.links.masks]
        logo = self._brand_path("logo", facts.brand.logo, Path.is_file, "an image file")
        templates = self._brand_path("templates", facts.brand.templates, Path.is_dir, "a folder")
        comparisons, other_canvases = self._comparisons()
        writings = read_writings(contents)
        note_files, notes, note_pictures = writings.files, writings.notes, writings.pictures
        pictured = [each.source for each in note_pictures.values() if isinstance(each.source, Path)]
        compared = [other.path for other in comparisons] + [other.path for other in other_canvases]
        named = [path for path in (mask, *masks, logo, *compared) if path]
        references = self._references()
        nested = [each for each in references if not is_inside(self.folder / "images", each)]
        views = [p for p in self.images if p not in named and not any(is_inside(p, each) for each in nested)]

        front = self._front(views)
        fit = front is not None and check_photograph(
            Photograph(front, facts.title, size, facts.corners), (), self.settings, contents
        )
        other_fronts, plates = self._other_views([path for path in views if path != front], front, size)
        scaled = {
            self._value(("scales", column_key(name)), name, self.finder.inside): name for name in facts.scales
        }
        canvas_views = own_views(plates, scaled, size, self.settings, contents)
        matched = [
            self._value(("alignments", index, "image"), each.image, self.finder.inside)
            for index, each in enumerate(facts.alignments)
        ]
        if front and fit:
            plates = with_points(plates, matched, front, self.settings, contents)
        check_regions(self.settings)
        for path in filter(None, (mask, *masks)):
            readable_size(path, contents)

        self._check_final(notes)
        self._check_conclusion()
        prose, table = contents.one("provenance", TEXT_SUFFIXES), contents.one("provenance", TABLE_SUFFIXES)
        materials, extra_materials = contents.one("materials"), contents.one("extra_materials")
        dating, red_flag_names = contents.one("dating"), contents.one("red_flag_names")
        exhibits, exhibit_list = contents.under("documents"), contents.one("exhibits")
        house = files_under(templates) if templates and is_inside(templates, self.folder) else ()
        used = [
            self.toml,
            front,
            *views,
            *named,
            *note_files.values(),
            *pictured,
            prose,
            table,
            materials,
            extra_materials,
        ]
        used += [dating, red_flag_names, exhibit_list, *exhibits, *filter(contents.admit, house)]
        files = sorted({path for path in used if path and self._is_own(path)})
        link_index = self._basis(("links", "index"), facts.links.index)
        contents.report_unread([*files, *filter(None, [link_index])], references)
        contents.warnings += encoding_warnings(self.toml)

        case = Case(
            folder=self.folder,
            facts=_without_locations(facts),
            size=size,
            claimed=self._claimed(),
            front=front or self.folder / "images",
            other_fronts=tuple(other_fronts),
            mask=mask,
            plates=tuple(plates),
            comparisons=tuple(comparisons),
            canvas_views=tuple(canvas_views),
            other_canvases=tuple(other_canvases),
            notes={name: note.markdown for name, note in notes.items()},
            note_files=note_files,
            note_pictures=note_pictures,
            provenance=table or prose,
            provenance_prose=prose if table else None,
            materials=materials,
            extra_materials=extra_materials,
            dating=dating,
            red_flag_names=red_flag_names,
            exhibits=tuple(exhibits),
            references=references,
            link_index=link_index,
            link_masks=tuple(filter(None, masks)),
            logo=logo,
            templates=templates,
            files=tuple(files),
        )
        citable = {contents.name(path): "" for path in (front, *views, *exhibits) if path}
        check_citations(writings, case.figure_names | citable, contents, facts.regions)
        described = self._described(exhibit_list, case.exhibit_names)
        citing = {
            self.toml: "\n".join(facts.captions.values()),
            exhibit_list: "\n".join(each.description for each in described.values()),
            prose: evident_citations(contents.texts.get(prose, "")) if prose else "",
        }
        case = replace(
            case,
            described_exhibits=described,
            citing_texts={path: text for path, text in citing.items() if path},
            warnings=tuple(contents.warnings),
        )
        in_settings = sorted(self.settings.problems, key=lambda problem: problem.line or 0)
        return Inspection(case, tuple(dict.fromkeys(in_settings + contents.problems)), fit, self.settings)

    def _case_toml(self) -> Path:
        for name in SETTINGS_NAMES:
            for path in self.contents.entries:
                if path.name.casefold() == name:
                    if not self.contents.admit(path):
                        raise ProblemsFound(*self.contents.problems)
                    return path
        raise DossierError(f"{self.folder}: there is no case.toml in this folder. `dossier new` writes one.")

    def _images(self) -> list[Path]:
        """The images under images/ or, if it has none, beside case.toml."""
        files = self.contents.under("images")
        for path in files:
            if path.suffix.lower() not in IMAGE_SUFFIXES:
                remedy = (
                    "Export it as TIFF, JPEG or PNG, or move it into documents/ to list it as an exhibit."
                )
                message = "this is left out: it is not an image that dossier reads."
                self.contents.warnings.append(Problem(self.contents.name(path), None, message, remedy))
        loose = (path for path in self.contents.entries if path.suffix.lower() in IMAGE_SUFFIXES)
        return [path for path in files if path.suffix.lower() in IMAGE_SUFFIXES] or [
            path for path in loose if self.contents.admit(path)
        ]

    def _value(self, key: Key, typed: str, read: Callable[[str], T]) -> T | None:
        """What `read` makes of a key's text; None if there is none, or if it is a problem."""
        try:
            return read(typed) if typed else None
        except DossierError as error:
            quoted = "" if str(error).startswith("“") else f"“{typed}”: "
            self.settings.faulty.add(key)
            self.settings.problems.append(self.settings.problem(key, f"{key[-1]} {quoted}{error}"))
            return None

    def _size(self, key: Key, typed: str) -> Dimensions | None:
        return None if column_key(typed) == "unknown" else self._value(key, typed, parse_dimensions)

    def _claimed(self) -> Years | None:
        born, died = self.facts.born_from, self.facts.died_by
        if born and died and died < born:
            self.settings.report(
                ("artist_died",), "artist_died is before artist_born.", "Correct one of them."
            )
        if died and isinstance(self.facts.artist_died, str):
            message = f"the checks take the artist’s death to be in {died}, the last year that this allows."
            self.contents.warnings.append(self.settings.problem(("artist_died",), message))
        years = self._value(("date",), self.facts.date, parse_years)
        last = self.facts.made_by
        if years and ((last and (years.earliest or 0) > last) or (born and (years.latest or born) < born)):
            message = "the claimed date lies outside the artist's lifetime."
            self.contents.warnings.append(self.settings.problem(("date",), message, "Check both."))
        return None if years == Years(None, None) else years

    def _check_final(self, notes: Collection[str]) -> None:
        if self.facts.status != "final":
            return
        expert = self.facts.expert
        needed = {"the expert’s name, as expert.name": expert.name, "an opinion.md": "opinion" in notes}
        if lacking := [what for what, given in needed.items() if not given]:
            message = f"a final version needs {listed(lacking)}."
            self.settings.report(("status",), message, 'Until then, status is "draft".')
        asked = [f"expert.{key}" for key in _ASKED_OF_THE_EXPERT if not getattr(expert, key)]
        asked += [f"{name.replace('_', '-')}.md" for name in _ASKED_AS_NOTES if name not in notes]
        if asked and not lacking:
            message = f"Rule 26 or Practice Direction 35 asks for what this case lacks: {listed(asked)}."
            remedy = "If the report is for a court, give each, even if only as “None”."
            self.contents.warnings.append(self.settings.problem(("status",), message, remedy))

    def _check_conclusion(self) -> None:
        claim = self.facts.claim
        if claim.qualifier and column_key(self.facts.conclusion) in ("by", "not_by"):
            typed = self.facts.conclusion
            message = f"“{typed}” is unclear where the claim is “{self.facts.artist}”."
            remedy = f'Write it out, as "{typed} {claim.artist}" or "{typed.lower()[:-2]}{claim.qualifier}".'
            self.settings.report(("conclusion",), message, remedy)

    def _described(self, path: Path | None, exhibits: list[str]) -> dict[str, Described]:
        try:
            return read_exhibit_list(path, exhibits) if path else {}
        except ProblemsFound as error:
            self.contents.problems += error.problems
            return {}

    def _references(self) -> tuple[Path, ...]:
        key, stated = ("references",), self.facts.references
        names = [stated] if isinstance(stated, str) else stated
        found = tuple(dict.fromkeys(path for name in names if (path := self._basis(key, name))))
        files = [path for path in found if path.is_file()]
        if any(path.suffix.lower() in TABLE_SUFFIXES for path in files):
            self.settings.report(key, "references names a table.", "Name the folder that holds it.")
        elif files and len(found) > 1:
            remedy = "Name the folders alone, or one model that was trained on them all."
            self.settings.report(key, "a model file cannot be joined with other references.", remedy)
        return found

    def _basis(self, key: Key, typed: str) -> Path | None:
        return None if self.stored else self._value(key, typed, self.finder.anywhere)

    def _brand_path(self, name: str, typed: str, is_right: Callable[[Path], bool], kind: str) -> Path | None:
        if self.stored:
            try:
                return path if typed and self._is_own(path := self.finder.anywhere(typed)) else None
            except DossierError:
                return None
        found = self._value(("brand", name), typed, self.finder.anywhere)
        if found and not is_right(found):
            self.settings.report(("brand", name), f"{name} “{typed}” is not {kind}.", f"Name {kind}.")
            return None
        return found

    def _is_own(self, path: Path) -> bool:
        """Whether a file belongs to the case, both by its name and by where it really lies."""
        by_name = path.is_relative_to(self.folder) and ".." not in path.relative_to(self.folder).parts
        return by_name and is_inside(path, self.folder)

    def _front(self, views: list[Path]) -> Path | None:
        if self.facts.image or ("image",) in self.settings.faulty:
            return self._value(("image",), self.facts.image, self.finder.inside)
        front = choose_front(views, self.contents)
        if front and (kind := kind_of(view_name(front, self.contents))) not in ("front", "other"):
            message = f"this is analysed as the front view, being the only image, but its name says “{kind}”."
            remedy = "Add a photograph of the front, or rename it."
            self.contents.warnings.append(Problem(self.contents.name(front), None, message, remedy))
        return front

    def _comparisons(self) -> tuple[list[Photograph], list[CanvasView]]:
        fronts, canvases = [], []
        for index, stated in enumerate(self.facts.comparisons):
            where = ("comparisons", index)
            size = self._size((*where, "dimensions"), stated.dimensions)
            if path := self._value((*where, "image"), stated.image, self.finder.inside):
                other = Photograph(path, stated.title or path.stem, size, stated.corners)
                view = comparison_view(other, stated, where, self.settings)
                check_photograph(view.photograph if view else other, where, self.settings, self.contents)
                canvases += [view] if view else []
                # A name with "back" in it may be the title of a picture, so that is also taken for a front.
                if not (view and (stated.shows or stated.scale or view.shows == "x-ray")):
                    fronts.append(other)
        return fronts, canvases

    def _other_views(
        self, views: list[Path], front: Path | None, size: Dimensions | None
    ) -> tuple[list[Path], list[Plate]]:
        captions = {
            self._value(("captions", column_key(name)), name, self.finder.inside): caption
            for name, caption in self.facts.captions.items()
        }
        placed = [self._value(("plate_order",), name, self.finder.inside) for name in self.facts.plate_order]
        for path in (each for each in placed if each and each not in (*views, front)):
            message = f"plate_order: {self.contents.name(path)} is not a plate."
            self.settings.report(("plate_order",), message, "Name files in images/.")
        fronts, plates = [], []
        for path in dict.fromkeys([*(each for each in placed if each and each in views), *views]):
            name, pixels = view_name(path, self.contents), readable_size(path, self.contents)
            # front.jpg beside front.tif is an export of the same photograph, not a second one.
            second = kind_of(name) == "front" and front and path.with_suffix("") != front.with_suffix("")
            if second and pixels and size and not shape_problem(*pixels, size.height_cm, size.width_cm):
                fronts.append(path)
            caption = captions.get(path) or default_caption(name)
            plates.append(Plate(path, kind_of(name), caption, is_placed=path in placed))
        return sorted(fronts), plates


def _without_locations(facts: Facts) -> Facts:
    """`facts` with each path that may lead out of the case cut to its last part."""

    def last(typed: str) -> str:
        return typed and posixpath.basename(slashed(typed))

    links = facts.links.model_copy(update={"index": last(facts.links.index)})
    house = {"logo": last(facts.brand.logo), "templates": last(facts.brand.templates)}
    brand = facts.brand.model_copy(update=house)
    stated = facts.references
    references = last(stated) if isinstance(stated, str) else tuple(map(last, stated))
    return facts.model_copy(update={"references": references, "links": links, "brand": brand})
