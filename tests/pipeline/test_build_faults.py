"""Builds in real processes that are killed, run out of disk, cannot write, or race."""

import errno
import itertools
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import dossier
from dossier.archive.store import hash_folder
from dossier.archive.version import numbered, open_version
from dossier.case.folder import read_case
from dossier.pipeline import build as building
from dossier.pipeline.verify import verify
from dossier.report import render as rendering
from tests.archive.cases import built_case, edit, spoil, write_case

resource = pytest.importorskip("resource", reason="these tests fork and set limits, which Windows cannot")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture
def case(tmp_path_factory):
    return built_case(tmp_path_factory)


@pytest.fixture
def quick(case, monkeypatch):
    """Skip the analysing and typesetting, which write nothing here, so that faults strike the writing."""
    read, version = read_case(case), open_version(case / "dossiers/v2")
    analysed = building.analyse(read, building.prepare(read), exhaustive=False)
    rendered = rendering.Rendered(version.read("dossier.html").decode(), version.read("dossier.pdf"))

    def render(*_, meanwhile, **__):
        meanwhile()
        return rendered

    monkeypatch.setattr(building, "analyse", lambda *_, **__: analysed)
    monkeypatch.setattr(rendering, "render", render)


def forked(case, before=lambda: None):
    """A build in a process of its own, which exits with 3 for a `DossierError`."""

    def work():
        before()
        try:
            dossier.build(case)
        except dossier.DossierError:
            os._exit(3)

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    return process


def status(process):
    process.join(120)
    return process.exitcode


def started(case, cache):
    command = [sys.executable, "-m", "dossier", "build", str(case)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "DOSSIER_CACHE": str(cache)})


def assert_sound(folder, before):
    """Every version is whole, and those that were there are as they were."""
    assert verify(folder).problems == []
    assert {number: open_version(folder / f"v{number}").digest for number in before} == before


def digests(folder):
    return {number: open_version(path).digest for number, path in numbered(folder).items()}


def assert_recovers(case):
    built = dossier.build(case)
    assert (
        open_version(built.path).manifest.inputs.evidence["documents/scan.bin"]
        == (hash_folder(case / "documents")["scan.bin"])
    )
    assert verify(case).problems == []
    others = {path.name for path in built.path.parent.iterdir() if path.name[1:].strip("0123456789")}
    assert others <= {".lock", "store", "versions.json"}


@pytest.mark.usefixtures("quick")
def test_sixty_kills_at_random_moments(case, tmp_path):
    chance, folder = random.Random(0), case / "dossiers"
    start = shutil.copytree(folder, tmp_path / "start")
    (case / "documents/scan.bin").write_bytes(chance.randbytes(1 << 20))
    began = time.monotonic()
    assert status(forked(case)) == 0
    duration, kills, midway = time.monotonic() - began, 0, 0
    while kills < 60:
        if len(numbered(folder)) > 4:
            shutil.rmtree(folder)
            shutil.copytree(start, folder)
        before = digests(folder)
        (case / "documents/scan.bin").write_bytes(chance.randbytes(1 << 20))
        process = forked(case)
        time.sleep(chance.uniform(0, duration))
        process.kill()
        killed = status(process) == -9
        assert killed or process.exitcode == 0
        kills += killed
        midway += killed and (folder / ".building").exists()
        duration *= 1.03 if killed else 0.85
        assert_sound(folder, before)
        if chance.random() < 0.3:
            assert_recovers(case)
    assert midway >= 10
    assert_recovers(case)


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize("fault", ["death", "full disk"])
def test_a_fault_at_each_rename(case, fault):
    def strike_at(count):
        calls = itertools.count()

        def watch(event, _):
            if event == "os.rename" and next(calls) == count:
                if fault == "death":
                    os._exit(3)
                raise OSError(errno.ENOSPC, "No space left on device")

        sys.addaudithook(watch)

    folder = case / "dossiers"
    for count in itertools.count():
        before = digests(folder)
        (case / "documents/scan.bin").write_text(str(count))
        ended = status(forked(case, lambda count=count: strike_at(count)))
        assert ended in (0, 3)
        assert_sound(folder, before)
        if len(numbered(folder)) > len(before):
            break
    assert count >= 4
    assert_recovers(case)


@pytest.mark.usefixtures("quick")
def test_a_disk_that_takes_only_so_much(case):
    before = digests(case / "dossiers")
    (case / "documents/scan.bin").write_bytes(bytes(5000))
    for room in (0, 4000, 30_000):
        limit = lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))  # noqa: E731
        assert status(forked(case, limit)) == 3
        assert digests(case / "dossiers") == before
        assert not (case / "dossiers/.building").exists()
    assert_recovers(case)


@pytest.mark.usefixtures("quick")
def test_a_read_only_folder(case):
    def unprivileged():
        if os.geteuid() == 0:
            os.seteuid(65534)

    assert not dossier.build(case).new
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        copy = shutil.copytree(case, Path(scratch, "case"))
        for path in (copy / "dossiers", *(copy / "dossiers").rglob("*")):
            path.chmod(0o555)
        before = hash_folder(copy / "dossiers")
        assert status(forked(copy, unprivileged)) == 0
        edit(copy / "opinion.md", "second", "third")
        assert status(forked(copy, unprivileged)) == 3
        assert hash_folder(copy / "dossiers") == before


@pytest.mark.usefixtures("quick")
def test_builds_at_once_write_one_version(case):
    (case / "documents/scan.bin").write_bytes(bytes(1 << 22))
    assert [status(process) for process in [forked(case) for _ in range(5)]] == [0] * 5
    assert list(numbered(case / "dossiers")) == [1, 2, 3]
    assert_recovers(case)


def test_whole_commands_that_race_are_killed_and_meet_a_damaged_cache(tmp_path, monkeypatch):
    case, cache = write_case(tmp_path / "case"), tmp_path / "cache"
    began = time.monotonic()
    racers = [started(case, cache) for _ in range(2)]
    said = sorted(racer.communicate()[0].split()[0] for racer in racers)
    duration, chance = time.monotonic() - began, random.Random(1)
    assert said == [b"Nothing", b"Wrote"]
    first = dossier.build(case).record

    for attempt in range(3):
        before = digests(case / "dossiers")
        (case / "documents/scan.bin").write_text(str(attempt))
        with started(case, cache) as process:
            time.sleep(chance.uniform(0.3, 0.9) * duration)
            process.kill()
        assert_sound(case / "dossiers", before)

    entries = [path for path in cache.rglob("*") if path.is_file() and path.stat().st_size]
    assert entries
    for entry in entries:
        spoil(entry)
    monkeypatch.setenv("DOSSIER_CACHE", str(cache))
    (case / "documents/scan.bin").write_text("last")
    assert_recovers(case)
    last = dossier.build(case).record
    assert all(last[key] == first[key] for key in ("front", "fractal", "materials"))
