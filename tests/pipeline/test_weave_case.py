"""The weave in a case: its findings, its section, and what a shared copy shows of it."""

import shutil
from dataclasses import replace

import cv2
import matplotlib.style
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pydantic import TypeAdapter

from benchmarks import cloth
from dossier.analyses.weave.analysis import CanvasWeave
from dossier.analyses.weave.result import Weave
from dossier.archive.redaction.pictures import shown_pictures
from dossier.case.folder import read_case
from dossier.evidence.analysis import Evidence, Propositions
from dossier.record import Plate
from dossier.registry import ANALYSES
from dossier.report import drawing
from dossier.report.figures import export, style
from dossier.report.figures import weave as figures
from dossier.report.render import render
from tests.report.records import bare, picture, with_results
from tests.report.test_copy_numbers import numbers

SCALE = 50
HEAD = 'title = "Study"\nartist = "Hand A"\ndimensions = "5 x 40 cm"\n'
PENDANT = (
    '[[comparisons]]\nimage = "pendant.png"\ntitle = "A <pendant>"\nshows = "x-ray"\nscale = "51 px/cm"\n'
)


@pytest.fixture(scope="module")
def images(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("cloth"), np.random.default_rng(0)
    bolt, lining = ([cloth.threads(rng, count) for count in counts] for counts in ((12, 15), (8, 9)))
    pieces = {
        "own": cloth.Canvas(*bolt, 5, 40, tilt=1, cusp_cm=0.05),
        "pendant": cloth.Canvas(*bolt, 5, 36, left_cm=48, top_cm=150, tilt=-2),
        "same": cloth.Canvas(*bolt, 4, 4),
        "lining": cloth.Canvas(*lining, 4, 4),
    }
    for name, piece in pieces.items():
        grey = cloth.as_waves(rng, piece, SCALE, diagonal=1)
        cv2.imwrite(str(folder / f"{name}.png"), np.rot90(grey, name == "pendant"))
    cv2.imwrite(str(folder / "front.png"), np.zeros((50, 400), np.uint8))
    return folder


def assessed(folder, images, plates, settings=""):
    (folder / "images").mkdir()
    shutil.copy(images / "pendant.png", folder)
    for name, source in {"front": "front", **plates}.items():
        shutil.copy(images / f"{source}.png", folder / "images" / f"{name}.png")
    (folder / "case.toml").write_text(HEAD + settings, "utf-8")
    return CanvasWeave().assess(Evidence(read_case(folder)))


def findings(result):
    return CanvasWeave().findings(result, Propositions("Hand A"))


@pytest.fixture(scope="module")
def matched(images, tmp_path_factory):
    return assessed(tmp_path_factory.mktemp("case"), images, {"x-ray": "own"}, PENDANT)


def test_a_turned_piece_of_the_same_bolt_matches_and_supports_nothing(matched):
    result, _ = matched
    count, match = findings(result)
    assert result.own[0].cloths[0].threads_per_cm == pytest.approx((12, 15), abs=0.5)
    assert "taken from the stated size, which allows an error of 3%" in count.text
    assert match.verdict == "Shared cloth" and "not authorship" in match.limit
    assert {count.direction, match.direction} == {"neither"}
    assert result.comparisons[0].turned and result.comparisons[0].pattern.correlation > 0.9
    assert TypeAdapter(Weave).validate_json(TypeAdapter(Weave).dump_json(result)) == result


@pytest.mark.parametrize(
    ("plates", "lined", "verdicts"),
    [
        ({"back": "same"}, "true", ["Threads of a lining", "Not compared"]),
        ({"back": "same"}, '""', ["Threads counted", "Like counts only"]),
        ({"back": "same", "x-ray": "same"}, "true", ["Perhaps the lining’s threads", "Not compared"]),
        (
            {"back": "lining", "x-ray": "same"},
            "true",
            ["Threads counted", "A lining, as stated", "Like counts only"],
        ),
        (
            {"back": "lining", "x-ray": "same"},
            "false",
            ["Threads counted", "Two different cloths", "Like counts only"],
        ),
    ],
)
def test_a_lining_is_never_compared_or_passed_over(tmp_path, images, plates, lined, verdicts):
    scales = "".join(f'"{name}.png" = "{SCALE} px/cm"\n' for name in plates)
    found = findings(assessed(tmp_path, images, plates, f"lined = {lined}\n[scales]\n{scales}{PENDANT}")[0])
    assert [each.verdict for each in found] == verdicts
    assert lined == "false" or all("lining" in each.limit for each in found)


def test_an_image_is_counted_once_wherever_its_case_lies(matched, tmp_path, images, monkeypatch):
    monkeypatch.delattr("dossier.analyses.weave.assess.count_threads")
    assert assessed(tmp_path, images, {"x-ray": "own"}, PENDANT) == matched


def test_x_rays_are_no_input_of_an_analysis_that_runs_beside_the_networks(tmp_path, images):
    inputs = []
    for plates, settings in (({}, ""), ({"x-ray": "same"}, PENDANT)):
        (folder := tmp_path / str(len(plates))).mkdir()
        assessed(folder, images, plates, settings)
        case = read_case(folder)
        inputs.append([each.inputs(case) for each in ANALYSES if each.reads_images and not each.reads_plates])
    assert inputs[0] == inputs[1]


def test_an_image_with_no_scale_or_no_threads_is_named(tmp_path, images):
    result, pictures = assessed(tmp_path, images, {"x-ray": "same", "back": "front"})
    assert "images/x-ray.png: Its scale is not known" in result.reason
    assert "images/back.png: The image is too coarse" in result.reason and not pictures


def test_x_rays_that_disagree_and_a_comparison_with_no_count_are_in_the_summary(tmp_path, images):
    scales = "".join(f'"x-ray-{number}.png" = "{SCALE} px/cm"\n' for number in (1, 2))
    coarse = '[[comparisons]]\nimage = "pendant.png"\ntitle = "Coarse"\nshows = "back"\nscale = "9 px/cm"\n'
    plates = {"x-ray-1": "same", "x-ray-2": "lining"}
    count, compared = findings(assessed(tmp_path, images, plates, f"[scales]\n{scales}{PENDANT}{coarse}")[0])
    assert count.in_summary and "Another X-ray gives other counts" in count.text
    assert "no comparison, was possible for “Coarse”" in compared.text


def test_the_canvas_that_a_work_on_paper_is_laid_on_gets_no_count(tmp_path, images):
    result, _ = assessed(tmp_path, images, {"back": "own"}, 'medium = "Oil on paper, laid on canvas"')
    assert result.reason == "The stated support, “paper”, is not cloth."


def record_of(matched):
    (record, pictures), (result, own) = bare(), matched
    plate = Plate("images/x-ray.png", "0" * 64, "x-ray", "X-radiograph", "plate-1.jpg", 2)
    return with_results(record, weave=result, plates=(plate,)), pictures | own | {"plate-1.jpg": picture(5)}


def test_a_shared_copy_shows_the_maps_only_with_their_plate(matched):
    record, pictures = record_of(matched)
    assert matched[1].keys() == {"weave/1-maps.png", "weave/1-close-up.jpg"}
    assert matched[1].items() <= shown_pictures(record, pictures, {"plate-1.jpg"}).pictures.items()
    withheld = shown_pictures(record, pictures, ()).pictures
    assert not matched[1].keys() & withheld.keys()
    page = render(record, withheld).html
    assert "This copy leaves out those of any plate" in page and "Density and angle" not in page
    assert "The pattern of densities in this work and in A &lt;pendant&gt;" in page
    assert numbers(record, withheld) == numbers(record, pictures)


@pytest.mark.parametrize("width", [drawing.WIDTH, drawing.NARROW])
def test_no_label_of_a_figure_is_clipped(matched, width):
    result, pictures = matched
    own, compared = result.own[0], result.comparisons[0]
    with matplotlib.style.context([style.settings(width), {"font.family": export.families()}]):
        for figure in (
            figures.maps(replace(own, mapped_cm=(0, 120, 100, 0)), pictures[own.maps]),
            figures.close_up(own, pictures[own.close_up]),
            figures.patterns(own, compared.canvas, compared.pattern),
        ):
            ink = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer())
            assert min(ink.min) > -0.01 and all(ink.max < figure.get_size_inches() + 0.01)


@pytest.mark.parametrize("scales", ["", '[scales]\n"back.png" = "whole"\n'], ids=["no scale", "whole"])
def test_cloth_in_a_frame_of_the_works_shape_takes_no_scale_from_the_size_unless_told_to(tmp_path, scales):
    rng = np.random.default_rng(0)
    piece = cloth.Canvas(cloth.threads(rng, 8), cloth.threads(rng, 9), 16, 16)
    (tmp_path / "images").mkdir()
    framed = np.pad(cloth.as_waves(rng, piece, SCALE, diagonal=1), 2 * SCALE, constant_values=90)
    cv2.imwrite(str(tmp_path / "images" / "back.png"), framed)
    cv2.imwrite(str(tmp_path / "images" / "front.png"), np.zeros((200, 200), np.uint8))
    (tmp_path / "case.toml").write_text(HEAD.replace("5 x 40", "20 x 20") + scales, "utf-8")
    result, _ = CanvasWeave().assess(Evidence(read_case(tmp_path)))
    if scales:
        assert result.own[0].cloths[0].threads_per_cm == pytest.approx((8, 9), abs=0.5)
    else:
        assert "a frame or margin may be in view" in result.reason
