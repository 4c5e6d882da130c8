"""Every command and public function on a small, a usual and a ten times larger input.

Each series yields (job, timing) for one size of its input, which is 0, 1 or 2.
"""

import json

from benchmarks import inputs
from benchmarks.processes import Timed, apart, dossier, python
from tests.archive.cases import write_key

FUNCTIONS = """
import json, resource, sys, time, dossier
load, draw, compare = dossier.load_image, dossier.fractal_map, dossier.compare_fractal
def timed(name, function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    print(json.dumps([name, time.perf_counter() - start, resource.getrusage(0).ru_maxrss * 1024 / 1e9]))
    return result
pixels = timed("load_image", load, sys.argv[1])
first = timed("fractal_map", draw, pixels)
timed("compare_fractal", compare, first, draw(pixels[::-1]))
"""
DIMENSIONS = """
import sys, dossier
for n in range(int(sys.argv[1])):
    dossier.parse_dimensions(f"{20 + n % 50} 1/4 x {30 + n % 40} in.")
"""
REVISIONS = """
import pathlib, sys, dossier
for n in range(int(sys.argv[2])):
    pathlib.Path(sys.argv[1], "opinion.md").write_text(f"Revision {n} of the notes.")
    dossier.build(sys.argv[1])
"""


def megapixels(folder, size, model):
    px = [(1900, 1425), inputs.USUAL[1], (19_000, 14_250)][size]
    case, front = folder / "case", folder / "case" / "images" / "front.jpg"
    apart(inputs.write_case, case, inputs.paintings(1, 1), inputs.USUAL[0], px, model)
    apart(inputs.write_photograph, folder / "other.jpg", inputs.paintings(1, 2), px)
    yield "`check`", dossier("check", case)
    yield "`build`", dossier("build", case)
    yield "`score`", dossier("score", front, "--size", "100 x 75 cm", "--model", model)
    yield "`fractal`, two images", dossier("fractal", front, folder / "other.jpg")
    for line in python("-c", FUNCTIONS, front).output.splitlines():
        name, seconds, gigabytes = json.loads(line)
        yield f"`dossier.{name}`", Timed(seconds, gigabytes, b"")


def papers(folder, size, model):
    case, count = folder / "case", [1, 3, 30][size]
    apart(inputs.write_case, case, inputs.paintings(1, 3), (40, 30), (2000, 1500), model, count)
    first, second, bag = case / "dossiers" / "v1", case / "dossiers" / "v2", folder / "bag.zip"
    yield "`new`", dossier("new", folder / "blank")
    yield "`check`", dossier("check", case)
    yield "`provenance`", dossier("provenance", case)
    yield "`dossier.build`", python("-c", "import sys, dossier; dossier.build(sys.argv[1])", case)
    (case / "opinion.md").write_text("A change to the notes.")
    yield "`build`, notes changed", dossier("build", case)
    yield "`diff`", dossier("diff", first, second)
    yield "`verify`", dossier("verify", case)
    yield "`archive`", dossier("archive", second, "--out", bag)
    yield "`verify --replay`", dossier("verify", bag, "--replay")
    yield "`share`", dossier("share", second, "--to", "Reader B", "--out", folder / "copy.pdf")
    yield "`sign`", dossier("sign", second, "--key", write_key(folder)[0], "--out", folder / "signed.pdf")


def versions(folder, size, model):
    case, count = folder / "case", [2, 3, 30][size]
    apart(inputs.write_case, case, inputs.paintings(1, 3), (40, 30), (2000, 1500), model)
    python("-c", REVISIONS, case, count - 1)
    (case / "opinion.md").write_text("The last change to the notes.")
    yield "`build`, notes changed", dossier("build", case)
    first, last, bag = case / "dossiers" / "v1", case / "dossiers" / f"v{count}", folder / "bag.zip"
    yield "`build`, nothing changed", dossier("build", case)
    yield "`diff`", dossier("diff", first, last)
    yield "`verify`", dossier("verify", case)
    yield "`archive`", dossier("archive", last, "--out", bag)
    yield "`share`", dossier("share", last, "--to", "Reader B", "--out", folder / "copy.pdf")


def references(folder, size, _):
    apart(inputs.write_simulated, folder, [20, 125, 1250][size])
    works, case = folder / "references", folder / "case"
    train = "train", works, "--artist", inputs.SIMULATED, "--out", folder / "model"
    yield "`check`", dossier("check", case)
    yield "`train`", dossier(*train)
    yield "`train`, images cached", dossier(*train)
    yield "`attribute`, images cached", dossier("attribute", works, case / "images" / "front.jpg")
    yield "The same by descriptors", dossier("attribute", works, "--method", "descriptors")
    inputs.write_settings(case, inputs.SIMULATED, inputs.SIMULATED_CM, folder / "model")
    yield "`build`, with that model", dossier("build", case)


def archive(folder, size, _):
    apart(inputs.write_archive, folder / "images", [2, 10, 100][size])
    yield "`index`", dossier("index", folder / "images", "--out", folder / "index")
    yield "`links`", dossier("links", folder / "images" / "0.jpg", "--index", folder / "index")


def sizes(_folder, size, _):
    yield "`dossier.parse_dimensions`", python("-c", DIMENSIONS, [1, 1000, 10_000][size])


SERIES = {
    megapixels: "A work of 100 × 75 cm in 2.7, 27 and 270 megapixels",
    papers: "1, 3 and 30 plates, exhibits and pages of notes; ten times as many owners and samples",
    versions: "2, 3 and 30 versions",
    references: "20, 125 and 1,250 simulated references",
    archive: "2, 10 and 100 figure paintings",
    sizes: "1, 1,000 and 10,000 sizes",
}


def table(scratch, model, names=()):
    print("| Job | Small, s | Usual, s | Ten times, s | Time grows | Usual, GB | Ten times, GB |")
    print("| --- " * 7 + "|")
    for series, title in SERIES.items():
        if names and series.__name__ not in names:
            continue
        runs = []
        for size in range(3):
            (folder := scratch / f"{series.__name__}-{size}").mkdir()
            runs.append(dict(series(folder, size, model)))
        print(f"| **{title}** " + "| " * 6 + "|")
        for job in runs[0]:
            small, usual, large = (run[job] for run in runs)
            times = f"{small.shown} | {usual.shown} | {large.shown} | {large.seconds / usual.seconds:.1f}×"
            print(f"| {job} | {times} | {usual.gigabytes:.1f} | {large.gigabytes:.1f} |", flush=True)
