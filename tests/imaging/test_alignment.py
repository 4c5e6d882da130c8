from itertools import combinations

import cv2
import numpy as np
import pytest

from dossier import load_image
from dossier.imaging.alignment import compare, compare_studies, matched_details, study
from dossier.imaging.alignment.overlay import carry
from dossier.imaging.pictures import from_bytes, resized, shrink, to_jpeg
from tests.imaging.paintings import HEIGHT, WIDTH, noise, painting

ORIGINAL, COPY, OTHER = (1, 1), (1, 2), (2, 3)
PLACES = np.array([[150, 120], [450, 120], [450, 360], [150, 360]])


def photographed(pixels, transform, size):
    warped = cv2.warpPerspective(pixels, np.array(transform, float), size, flags=cv2.INTER_CUBIC)
    return from_bytes(to_jpeg((255 * (warped / 255) ** 0.7).astype(np.uint8), max(size), 75))


@pytest.mark.parametrize(
    ("transform", "size", "mirrored"),
    [
        ([[1.1, 0.1, 20], [-0.03, 1.2, 40], [2e-4, 1e-4, 1]], (700, 620), False),
        ([[0.7, -0.5, 260], [0.5, 0.7, 0], [0, 0, 1]], (700, 640), False),
        ([[0, 1, 0], [1, 0, 0], [0, 0, 1]], (HEIGHT, WIDTH), True),
        ([[-1.5, 0, 750], [0, 1.5, -60], [0, 0, 1]], (620, 560), True),
    ],
    ids=["from one side", "turned", "mirrored on its side", "a mirrored detail"],
)
def test_another_photograph_is_one_object_under_the_true_transform(transform, size, mirrored):
    found = compare(painting(*ORIGINAL), photographed(painting(*ORIGINAL), transform, size))
    assert (found.relation, found.mirrored, found.enough_detail) == ("same-object", mirrored, True)
    assert carry(PLACES, found.transform) == pytest.approx(carry(PLACES, np.array(transform)), abs=0.7)


def test_a_close_copy_shares_only_the_composition_in_either_order():
    studies = study(painting(*ORIGINAL)), study(painting(*COPY)[20:, 30:])
    there, back = compare_studies(*studies), compare_studies(*studies[::-1])
    assert (there.relation, there.enough_detail) == ("same-composition", True)
    assert there.marks_agreement == back.marks_agreement < 0.05
    assert carry(PLACES, there.transform) == pytest.approx(PLACES - [30, 20], abs=4)
    assert carry(carry(PLACES, there.transform), back.transform) == pytest.approx(PLACES)


@pytest.mark.parametrize(("turns", "mirrored"), [(0, True), (1, False), (3, True)])
def test_a_free_copy_is_found_without_keypoints(turns, mirrored, monkeypatch):
    monkeypatch.setattr("dossier.imaging.alignment.keypoints.guesses", lambda *_: [])
    free = np.rot90(painting(1, 4, slip=6)[30:, :-50], turns)
    found = compare(painting(*ORIGINAL), np.fliplr(free) if mirrored else free)
    assert (found.relation, found.mirrored) == ("same-composition", mirrored)


def enlarged(pixels, side, interpolation):
    return cv2.resize(shrink(pixels, side), (720, 576), interpolation=interpolation)


def padded(pixels, surround):
    whole = resized(surround, 640, 760)
    top, left = (640 - pixels.shape[0]) // 2, (760 - pixels.shape[1]) // 2
    whole[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels
    return whole


@pytest.mark.parametrize(
    "spoil",
    [
        lambda p: shrink(p, 256),
        lambda p: enlarged(p, 200, cv2.INTER_CUBIC),
        lambda p: enlarged(p, 60, cv2.INTER_NEAREST),
        lambda p: cv2.GaussianBlur(p, (0, 0), 3),
        lambda p: from_bytes(to_jpeg(p, WIDTH, 3)),
        lambda p: padded(shrink(p, 256), np.zeros_like(p)),
    ],
    ids=["thumbnail", "enlarged", "repeated pixels", "blurred", "compressed", "padded thumbnail"],
)
def test_images_too_poor_to_show_marks_are_never_one_object(spoil):
    poor = study(spoil(painting(*ORIGINAL)))
    found = compare_studies(poor, poor)
    assert (found.relation, found.marks_agreement, found.enough_detail) == ("same-composition", None, False)


def woven(pixels):
    rows, columns = np.indices(pixels.shape[:2])
    return np.clip(pixels + 14 * (np.sin(1.3 * rows) + np.sin(columns))[..., None], 0, 255).astype(np.uint8)


def watermarked(pixels):
    marked = cv2.putText(pixels.copy(), "ARCHIVE", (90, 270), 0, 3, (255, 255, 255), 9)
    return cv2.addWeighted(pixels, 0.4, marked, 0.6, 0)


@pytest.mark.parametrize(
    "add",
    [woven, watermarked, lambda p: padded(shrink(p, 380), painting(7, 7))],
    ids=["weave", "watermark", "wide frame"],
)
def test_what_is_added_to_both_images_is_no_evidence(add):
    original, copy, other = (study(add(painting(*seeds))) for seeds in (ORIGINAL, COPY, OTHER))
    assert compare_studies(original, copy).relation == "same-composition"
    assert compare_studies(original, other).relation == "different"


def on_a_wall(pixels, top=190, left=240):
    wall = painting(7, 7).copy()
    wall[top : top + 104, left : left + 130] = resized(pixels, 104, 130)
    return wall


def lettered(pixels):
    pixels = pixels.copy()
    for row in range(6):
        cv2.putText(pixels, "PICTURE ARCHIVE"[row % 3 :], (9 * row, 60 + 80 * row), 0, 2.4, (255,) * 3, 9)
    return pixels


@pytest.mark.parametrize(
    ("add", "seeds"),
    [(on_a_wall, OTHER), (lambda pixels: on_a_wall(pixels, 70, 390), OTHER), (lettered, COPY)],
)
def test_one_wall_or_one_bold_watermark_does_not_make_two_pictures_one_object(add, seeds):
    original, other = study(add(painting(*ORIGINAL))), study(add(painting(*seeds)))
    assert compare_studies(original, other).relation != "same-object"
    assert compare_studies(original, original).relation == "same-object"


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (3000, 7), (20, 20), (300, 300)])
def test_blanks_and_slivers_are_different(shape):
    blank = np.full((*shape, 3), 90, np.uint8)
    grain = np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)
    for found in (compare(blank, blank), compare(grain, shrink(painting(*ORIGINAL), 100))):
        assert (found.relation, found.transform, found.enough_detail) == ("different", None, False)
        assert matched_details(blank, blank, found) == []


def test_a_frieze_is_one_object():
    frieze = np.hstack([painting(design, 1)[:200] for design in (1, 2, 7)])
    assert compare(frieze, frieze[4:, 60:]).relation == "same-object"


def test_details_show_the_same_textured_places_whether_or_not_they_agree():
    first = painting(*ORIGINAL).copy()
    first[:, :200] = cv2.GaussianBlur(first[:, :200], (0, 0), 12)
    second = first.copy()
    for seed, pixels in enumerate((first, second)):
        pixels[180:300, 320:440] = (128 + 40 * noise(seed, 2, (120, 120))).clip(0, 255)[..., None]
    second = resized(second.swapaxes(0, 1), 750, 600)
    details = matched_details(first, second, compare(first, second))
    assert {crop.shape for pair in details for crop in pair} == {(240, 240, 3)}
    repainted, *others = (np.corrcoef(a.ravel(), b.ravel())[0, 1] for a, b in details)
    assert repainted < 0.5 < 0.95 < min(others)
    crops = [resized(here, 107, 107) for here, _ in details]
    corners = [cv2.minMaxLoc(cv2.matchTemplate(first, crop, cv2.TM_SQDIFF))[2] for crop in crops]
    assert len(corners) == 3
    assert min(left for left, _ in corners) > 170
    assert min(np.abs(np.subtract(*two)).max() for two in combinations(corners, 2)) > 100


@pytest.mark.parametrize(
    ("folder", "first", "second", "relation"),
    [
        ("copies", "original", "original-again", "same-object"),
        ("copies", "original-again", "copy-1", "same-composition"),
        ("technical", "cranach3_visible", "cranach3_bw_photograph", "same-object"),
        ("technical", "cranach3_visible", "cranach4_visible", "different"),
        ("cezanne", "authentic-77", "hand-replica-42", "same-composition"),
        ("monet", "wa_211752", "wa_211753", "different"),
    ],
)
def test_real_paintings(shared, folder, first, second, relation):
    images = (load_image(shared / "data" / folder / "images" / f"{name}.jpg") for name in (first, second))
    assert compare(*images).relation == relation
