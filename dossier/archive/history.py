"""What each version tried and found, in a few words, for the list of earlier versions."""

from collections import Counter

from dossier.archive.records import ANALYSES, Plain
from dossier.record import Earlier
from dossier.text import counted, listed

_FLAGS = {
    "gap": "gap",
    "1933-1945": "1933–1945",
    "order": "dates out of order",
    "before-creation": "earlier than the work",
}
_MATERIALS = {
    "conflict": "conflict with the claimed date",
    "possible-conflict": "possible conflict with the claimed date",
    "no-conflict": "no conflict found",
    "not-tested": "not tested",
}


def history_after(record: Plain) -> tuple[Earlier, ...]:
    """The history of the version that follows `record`."""
    own = Earlier(
        version=record["version"],
        date=record["date"],
        status=record["case"]["status"],
        content_hash=record["content_hash"],
        settings=record["settings"],
        outcomes={title: outcome(record, key) for key, title in ANALYSES.items() if record[key]["assessed"]},
    )
    return (*(Earlier(**earlier) for earlier in record["history"]), own)


def outcome(record: Plain, analysis: str) -> str:
    """One analysis's result in a few words."""
    result = record[analysis]
    if not result["assessed"]:
        return "not assessed"
    match analysis:
        case "provenance":
            flags = Counter(_FLAGS[flag["kind"]] for flag in result["flags"])
            kinds = f" ({listed(flags)})" if flags else ""
            entries = counted(len(result["events"]), "entry", "entries")
            return f"{entries} with {counted(flags.total(), 'flag')}{kinds}"
        case "materials":
            return f"{_MATERIALS[result['verdict']]} ({counted(len(result['findings']), 'finding')} in all)"
        case "signature":
            figures = f"Matching Factor {result['matching_factor']:.2f}, threshold {result['threshold']:.2f}"
            return f"{figures}, {_support(result['finding'])}"
        case "fractal":
            finding = result["placement"].get("finding")
            mean = f"mean dimension {result['work']['spread']['mean']:.2f}"
            return f"{mean}, {_support(finding)}" if finding else mean
        case "attribution":
            ranked = result["ranked"]
            place = f"the claimed artist ranks {result['claimed_rank']} of {len(ranked['ranking'])}"
            return "like none of the artists" if ranked["none_of_these"] else place
        case "links":
            return counted(sum(match["linked"] for match in result["matches"]), "linked work")
    return _support(result["finding"])


def _support(finding: Plain) -> str:
    if finding["direction"] == "inconclusive":
        return "inconclusive"
    side = "the claimed artist" if finding["direction"] == "artist" else "another hand"
    return f"{finding['strength']} support for {side}"
