"""What a shared copy withholds and lets stand: of invented lines, museum provenances and real photographs.

python -m benchmarks.sharing

The design saw the even rows of the provenances and the even works of the technical images. These are the odd.
The search for ovals was designed on `many-hands`.
"""

import csv
import json
import re
import time
from collections import Counter, defaultdict
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from dossier.archive.redaction.names import Names
from dossier.archive.redaction.pictures import shown_pictures
from dossier.archive.redaction.redactor import Redactor
from dossier.archive.redaction.rounded import rounded_canvas
from dossier.archive.redaction.sums import find_sums
from dossier.errors import DossierError
from dossier.imaging.decode import load_image
from dossier.imaging.pictures import from_bytes, shrink, to_jpeg
from dossier.imaging.rectify import load_canvas

DATA = Path(__file__).parents[2] / "shared" / "data"


def probes():
    outcomes = defaultdict(Counter)
    for line in Path(__file__).with_name("sharing_probes.txt").read_text("utf-8").splitlines()[2:]:
        if heading := re.fullmatch(r"\[([\w ]+):? ?(.*)\]", line):
            group, names = heading[1], Names(heading[2].split("; "))
            continue
        text, secrets = re.sub("[«»]", "", line), re.findall("«(.*?)»", line)
        copy = Redactor(names).text(text)
        if any(names.close(copy)):
            outcome = "stopped"
        elif secrets:
            outcome = "LEAKED" if any(secret in copy for secret in secrets) else "withheld"
        else:
            outcome = "kept" if copy == text else "SPOILT"
        outcomes[group][outcome] += 1
        if outcome not in ("withheld", "kept"):
            print(f"  {outcome}: {copy}")
    for group, counts in outcomes.items():
        print(group, dict(counts))


def provenances():
    with (DATA / "provenance.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)][1::2]
    kinds = Counter(found.kind for text in texts for found in find_sums(text))
    figures = sum(len(re.findall(r"\d+(?:[.,]\d+)*", text)) for text in texts)
    print(f"{len(texts)} provenances with {figures} figures: withheld {dict(kinds)}")
    for copies in (1, 4):
        redactor, start = Redactor(Names(["Theodora Winterbourne", "Hugo Pym"])), time.process_time()
        redactor.text(long := "\n\n".join(texts * copies))
        print(f"  {len(long):,} characters in {time.process_time() - start:.1f} s of CPU")


def shown(front, others):
    record = SimpleNamespace(
        front=SimpleNamespace(width_cm=None, height_cm=None, rectified=False, file="front"),
        references=SimpleNamespace(assessed=False),
        weave=SimpleNamespace(assessed=False),
        details=(),
        plates=[SimpleNamespace(picture=name, kind="detail", number=2) for name in others],
    )
    pictures = {name: to_jpeg(pixels, 1600) for name, pixels in {"work.jpg": front, **others}.items()}
    return shown_pictures(record, pictures, ())


def plates():
    works = defaultdict(list)
    with (DATA / "technical/works.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            works[row["work"]].append((row["modality"], load_image(DATA / "technical" / row["file"])))
    counts, held_out = defaultdict(Counter), [works[name] for name in sorted(works)[1::2]]
    for images, strangers in zip(held_out, held_out[1:] + held_out[:1], strict=True):
        fronts = [pixels for kind, pixels in images if kind in ("visible", "visible_after_treatment")]
        others = {
            f"{n} {kind.partition('_')[0]}": pixels
            for n, (kind, pixels) in enumerate(images)
            if fronts and pixels is not fronts[0]
        }
        others |= {f"{n} another work": pixels for n, (_, pixels) in enumerate(strangers)}
        for front in fronts[:1]:
            withheld = shown(front, others).withheld
            for name in others:
                counts[name.partition(" ")[2]]["withheld" if name in withheld else "shown"] += 1
    print("plates", {kind: dict(count) for kind, count in counts.items()})


def rooms():
    """A front counts as blanked if under 3% of it still shows what lies outside the marked picture."""
    counts = defaultdict(Counter)
    with (DATA / "walls/works.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            path, corners = DATA / "walls" / row["file"], json.loads(row["corners"])[0]
            room = load_image(path)
            canvas = load_canvas(path, corners, None, 4_000_000)
            plate = shown(canvas, {"room": room})
            counts["plate"]["withheld" if plate.withheld else "cut" if "room" in plate.cut else "WHOLE"] += 1
            try:
                pixels = from_bytes(shown(room, {}).pictures["work.jpg"])
            except DossierError:
                counts["front"]["stopped"] += 1
                continue
            marked = (np.array(corners) * len(pixels) / len(room)).astype(np.int32)
            outside = cv2.fillConvexPoly(np.ones(pixels.shape[:2], np.uint8), cv2.convexHull(marked), 0) > 0
            in_view = (outside & (np.abs(pixels.astype(int) - 240).max(axis=2) > 4)).mean()
            counts["front"]["blanked" if in_view < 0.03 else "ROOM IN VIEW"] += 1
    print("rooms", {role: dict(count) for role, count in counts.items()})


def on_a_wall(painting, wall, is_arched, rng):
    """The painting as an oval or arch, perhaps framed and a little askew; and where the wall shows."""
    height, width = painting.shape[:2]
    inside = np.zeros((height, width), np.uint8)
    rise = min(width, height) // 2 if is_arched else height // 2
    cv2.ellipse(inside, (width // 2, rise), (width // 2, rise), 0, 0, 360, 1, -1)
    inside[rise:] |= is_arched
    framed = (
        inside > cv2.erode(inside, np.ones((31, 31)), borderValue=0) if rng.random() < 0.5 else inside > 1
    )
    work = np.dstack([np.where(framed[..., None], np.uint8((150, 115, 50)), painting), inside])
    scale = rng.choice([1, rng.uniform(0.6, 0.95)])
    placing = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1, 1), scale)
    placed = cv2.warpAffine(work, placing, (width, height))
    return np.where(placed[..., 3:], placed[..., :3], cv2.resize(wall, (width, height))), placed[..., 3] == 0


def ovals():
    """Real paintings, cut to shape and laid on the top left corner of a real room's photograph."""
    rng, counts = np.random.default_rng(1), defaultdict(Counter)
    walls = [load_image(path) for path in sorted((DATA / "walls/images").iterdir())[1::2]]
    for number, path in enumerate(sorted((DATA / "van-gogh/images").iterdir())[::3]):
        painting, room = shrink(load_image(path, 1_000_000), 600), walls[number % len(walls)]
        counts["as it is"]["cut" if rounded_canvas(painting) is not None else "whole"] += 1
        is_arched = bool(number % 2)
        front, wall = on_a_wall(painting, room[: len(room) // 4, : room.shape[1] // 6], is_arched, rng)
        canvas = rounded_canvas(front)
        is_blanked = canvas is not None and (wall & (canvas > 0)).mean() < 0.03
        counts["arched" if is_arched else "oval"]["blanked" if is_blanked else "WALL IN VIEW"] += 1
    print("rounded", {shape: dict(count) for shape, count in counts.items()})


if __name__ == "__main__":
    probes()
    provenances()
    plates()
    rooms()
    ovals()
