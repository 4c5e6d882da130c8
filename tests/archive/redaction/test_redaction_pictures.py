from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dossier.archive.redaction.pictures import shown_pictures
from dossier.case.details import Detail
from dossier.imaging.decode import load_image
from dossier.imaging.pictures import from_bytes, shrink, to_jpeg
from dossier.record import NoteDetail
from tests.conftest import ROOT

WALL = (20, 230, 20)


def painting(name):
    return shrink(load_image(ROOT / "sample_cases" / name / "images/front.jpg"), 400)


def on_a_wall(pixels):
    return cv2.copyMakeBorder(pixels, 120, 120, 150, 150, cv2.BORDER_CONSTANT, value=WALL)


def wall_share(picture):
    return (np.abs(from_bytes(picture).astype(int) - WALL).max(axis=2) < 20).mean()


def shown(front, others, named=(), details=()):
    record = SimpleNamespace(
        front=SimpleNamespace(width_cm=None, height_cm=None, rectified=False),
        references=SimpleNamespace(assessed=False),
        weave=SimpleNamespace(assessed=False),
        details=details,
        plates=[
            SimpleNamespace(picture=name, kind=name.partition("-")[2], number=number)
            for number, name in enumerate(others, 2)
            if name.startswith("plate")
        ],
    )
    pictures = {
        name: to_jpeg(np.ascontiguousarray(each), 800) for name, each in {"work.jpg": front, **others}.items()
    }
    return shown_pictures(record, pictures, named)


@pytest.fixture(scope="module")
def front():
    return painting("consistent")


def test_only_the_painted_front_is_shown(front):
    other, labelled = painting("imitation"), front.copy()
    labelled[100:140, 100:220] = 255
    withheld = {"plate-uv": other, "plate-mirrored": front[:, ::-1], "plate-labelled": labelled}
    withheld |= {
        "notes/opinion-1.jpg": other,
        "comparisons/study.jpg": other,
        "of-a-later-analysis.jpg": other,
    }
    written = cv2.putText(front.copy(), "Lent by Voss", (40, 60), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 2)
    withheld |= {"plate-written": written, "plate-back": front, "plate-other": on_a_wall(front)}
    kept = {"plate-detail": front[40:240, 60:300], "plate-room": on_a_wall(front), "plate-named": other}
    result = shown(front, withheld | kept | {"references/a.jpg": other}, ["plate-named"])
    assert (set(result.withheld), result.cut) == (set(withheld), ["plate-room"])
    assert wall_share(result.pictures["plate-room"]) == 0
    assert "notes/opinion-1.jpg" not in result.pictures
    assert from_bytes(result.pictures["plate-uv"]).std() < 30 < other.std()


def test_the_wall_around_an_uncropped_front_goes_from_all_that_is_drawn_from_it(front):
    room = on_a_wall(front)
    result = shown(room, {"fractal.jpg": room, "signature/tile-5.jpg": room[:100, :100]})
    assert (result.cut, list(result.withheld)) == (["work.jpg", "fractal.jpg"], ["signature/tile-5.jpg"])
    for name in result.cut:
        assert from_bytes(result.pictures[name]).shape == room.shape
        assert wall_share(result.pictures[name]) < 0.005
    assert wall_share(shown(room, {}, ["work.jpg"]).pictures["work.jpg"]) > 0.5


@pytest.mark.parametrize("is_arched", [False, True])
def test_the_wall_in_the_corners_of_a_rounded_front_goes(front, is_arched):
    height, width = front.shape[:2]
    inside = np.zeros((height, width), np.uint8)
    cv2.ellipse(inside, (width // 2, height // 2), (width // 2, height // 2), 0, 0, 360, 1, -1)
    inside[height // 2 :] |= is_arched
    picture = shown(np.where(inside[..., None], front, np.uint8(WALL)), {}).pictures["work.jpg"]
    assert wall_share(picture) < 0.002
    assert (np.abs(from_bytes(picture).astype(int) - 240).max(axis=2) < 4).mean() < 1.1 - inside.mean()


@pytest.mark.parametrize(
    ("named", "kept"), [((), ["notes/front"]), (("plate-back",), ["notes/front", "notes/back"])]
)
def test_a_detail_shares_the_fate_of_its_plate(named, kept):
    front = painting("consistent")
    others = {"plate-back": front[::-1], "notes/front": front[:9, :9], "notes/back": front[:200, :200]}
    details = [NoteDetail("notes/front", 1, Detail()), NoteDetail("notes/back", 2, Detail())]
    assert [name for name in shown(front, others, named, details).pictures if "notes/" in name] == kept
