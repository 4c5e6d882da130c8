import os
import time

import huggingface_hub
import pytest

from dossier import DossierError
from dossier.cache import UNUSED_DAYS, cached_bytes, entry_path, prune, recall, remember
from dossier.imaging.weights import weights_file


def test_a_damaged_or_misplaced_entry_is_computed_again(cache):
    assert cached_bytes("trial", ["a"], lambda: b"first") == b"first"
    assert cached_bytes("trial", ["a"], lambda: b"second") == b"first"
    (entry,) = (cache / "trial").iterdir()
    cached_bytes("trial", ["b"], lambda: b"other")
    (other,) = set((cache / "trial").iterdir()) - {entry}
    for damaged in (entry.read_bytes()[:-1], b"", other.read_bytes()):
        entry.write_bytes(damaged)
        assert cached_bytes("trial", ["a"], lambda: b"again") == b"again"


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DOSSIER_CACHE", str(tmp_path / "file"))
    assert cached_bytes("trial", ["a"], lambda: b"value") == b"value"


def test_weights_that_cannot_be_fetched_get_one_message_and_cached_ones_no_request(monkeypatch):
    known = weights_file("timm/resnet18.a1_in1k")

    def offline(*arguments):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert weights_file("timm/resnet18.a1_in1k") == known
    with pytest.raises(DossierError, match=r"could not be downloaded.*HF_HOME"):
        weights_file("timm/not-cached")


def test_pruning_takes_only_entries_long_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("DOSSIER_CACHE", str(tmp_path))
    for key in ("stale", "used", "new"):
        remember("trial", [key], b"value")
    (foreign := tmp_path / "trial" / ("a" * 64)).write_text("Evidence in a store has such a name.")
    long_ago = time.time() - (UNUSED_DAYS + 1) * 86_400
    for path in (entry_path("trial", ["stale"]), entry_path("trial", ["used"]), foreign):
        os.utime(path, (long_ago, long_ago))
    recall("trial", ["used"])
    prune()
    assert [recall("trial", [key]) for key in ("stale", "used", "new")] == [None, b"value", b"value"]
    assert foreign.exists()
