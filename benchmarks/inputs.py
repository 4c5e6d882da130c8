"""Cases, reference folders and archives of any size, for timing."""

from pathlib import Path

import cv2
import numpy as np

from dossier.simulate.samples import Canvas, write_references

DATA = Path(__file__).parents[2] / "shared" / "data"
USUAL = (100, 75), (6000, 4500)
MURAL = (210.8, 487.6), (4698, 10898)
SIMULATED_CM = 24, 30
VAN_GOGH, SIMULATED = "Vincent van Gogh", "Simulated Hand A"

_MATERIALS = ("zinc white", "cobalt blue", "viridian", "chrome yellow", "titanium white")


def paintings(count, seed):
    """Files of the Monet set that the Van Gogh set lacks, drawn at random."""
    known = {path.name for path in (DATA / "van-gogh" / "images").iterdir()}
    paths = sorted(path for path in (DATA / "monet" / "images").iterdir() if path.name not in known)
    return np.random.default_rng(seed).permutation(paths)[:count].tolist()


def photograph(paths, px):
    """The paintings in two rows (or one alone) at that size, with fresh grain so that no cache knows it."""
    rows = min(2, len(paths))
    height, width = -(-px[0] // rows), -(-px[1] * rows // len(paths))
    cells = []
    for pixels in (cv2.imread(str(path)) for path in paths):
        scale = min(pixels.shape[0] / height, pixels.shape[1] / width)
        cut = pixels[: round(height * scale), : round(width * scale)]
        cells.append(cv2.resize(cut, (width, height), interpolation=cv2.INTER_CUBIC))
    whole = np.vstack([np.hstack(cells[row::rows]) for row in range(rows)])[: px[0], : px[1]]
    return cv2.add(whole, np.random.default_rng().integers(0, 8, whole.shape, np.uint8))


def write_photograph(path, paths, px):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), photograph(paths, px))


def write_case(folder, paths, cm, px, model=None, papers=0):
    """`papers` is the number of plates, of exhibits of 10 MB and of pages of notes; ten times it, of rows."""
    write_photograph(folder / "images" / "front.jpg", paths, px)
    write_settings(folder, VAN_GOGH, cm, model)
    years = np.linspace(1889, 2020, max(2, 10 * papers) + 1).astype(int)
    owners = (f"Collector {n}, Paris, {years[n]} until {years[n + 1]}" for n in range(len(years) - 1))
    (folder / "provenance.md").write_text("; ".join(owners) + ".")
    rows = (f"{_MATERIALS[n % 5]},original paint,site {n}\n" for n in range(max(1, 10 * papers)))
    (folder / "materials.csv").write_text("material,layer,site\n" + "".join(rows))
    (folder / "condition.md").write_text(
        ("The canvas is lined and the paint is sound. " * 12 + "\n\n") * 6 * papers
    )
    (folder / "documents").mkdir()
    for number, path in enumerate(paintings(papers, 0)):
        write_photograph(folder / "images" / f"detail-{number}.jpg", [path], (3000, 4000))
        (folder / "documents" / f"scan-{number}.bin").write_bytes(np.random.default_rng().bytes(10_000_000))


def write_simulated(folder, count):
    """`references`, with so many small simulated works by four hands, and a `case` of one more."""
    canvases = [Canvas("AABCD"[n % 5], *SIMULATED_CM, 16, seed=10 * count + n) for n in range(count + 1)]
    write_references(folder / "references", canvases[1:])
    (folder / "case" / "images").mkdir(parents=True)
    cv2.imwrite(str(folder / "case" / "images" / "front.jpg"), canvases[0].photograph()[..., ::-1])
    write_settings(folder / "case", SIMULATED, SIMULATED_CM, folder / "references")


def write_archive(folder, count):
    """So many figure paintings: the evaluation set's, and then mirrored and cropped copies of them."""
    paths = sorted((DATA / "poses" / "images").iterdir())
    folder.mkdir(parents=True)
    for number in range(count):
        turn, place = divmod(number, len(paths))
        pixels = cv2.imread(str(paths[place]))[5 * turn :, :: -1 if turn % 2 else 1]
        cv2.imwrite(str(folder / f"{number}.jpg"), pixels)


def write_settings(folder, artist, cm, references):
    lines = [
        'title = "Benchmark"',
        f'artist = "{artist}"',
        'date = "1889"',
        f'dimensions = "{cm[0]} x {cm[1]} cm"',
    ]
    lines += [f'references = "{references.as_posix()}"'] if references else []
    (folder / "case.toml").write_text("\n".join(lines))
