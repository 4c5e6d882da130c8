"""The canvas's weave as a line of evidence. Cloth is not authorship, so nothing here is for the claim."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dossier.analyses.weave.result import LEAST_CHANCE, Canvas, Comparison, Outcome, Weave
from dossier.case.facts import Lined
from dossier.case.folder import Case
from dossier.case.supports import support_other_than_cloth
from dossier.errors import NotAssessed
from dossier.evidence.analysis import Analysis, Evidence, Propositions
from dossier.evidence.findings import Finding
from dossier.evidence.tolerance import Replay, Within
from dossier.imaging.pictures import Pictures
from dossier.text import listed

_NAMED = 3
_OUTCOMES: dict[Outcome, tuple[str, str, str]] = {
    "shared-cloth": (
        "Shared cloth",
        "The counts and the pattern of densities match those of {}.",
        "A match shows shared cloth, not authorship: a bolt served many, and old canvas is reused.",
    ),
    "same-piece": (
        "The same piece of cloth",
        "The pattern matches that of {} in both directions, so the images show one piece of cloth.",
        "That is another image of this canvas, and links it to no other work.",
    ),
    "no-match": (
        "Like counts, no match",
        "The counts agree with those of {}, but no match of pattern was found.",
        "Like counts are common, and pieces of one bolt match only if the same threads run through both.",
    ),
    "too-small": (
        "Like counts only",
        "The counts agree with those of {}, but too little pattern shows to compare.",
        "Like counts are common, and do not show one bolt.",
    ),
    "different-counts": (
        "Different counts",
        "The counts differ from those of {} by more than their errors allow.",
        "Painters use many cloths, so this is not against the claim. It rests on both scales.",
    ),
    "lining": (
        "Not compared",
        "No comparison was made with {}, because one of the images may show a lining.",
        "A lining canvas says nothing about the original.",
    ),
}
"""The verdict, text and limit of each. The first that occurs gives the finding its verdict."""
_SECOND_CLOTH: dict[Lined, str] = {
    "yes": "That fits the statement that the work is lined.",
    "no": "The work may be lined or transferred, though it is stated to be unlined.",
    "": "The work may be lined or transferred, which the case does not state.",
}


class CanvasWeave(Analysis[Weave]):
    name = "weave"
    title = "Canvas weave"
    result = Weave
    version = 1
    reads_plates = True
    replay = Replay(tolerances={"tilt|spread": Within(0.02)}, illustrations=(r"\.profiles",))

    def inputs(self, case: Case) -> Sequence[object]:
        views = (*case.canvas_views, *case.other_canvases)
        stated = [(v.photograph.title, v.shows, v.lined, v.scale, v.is_scale_assumed) for v in views]
        return (
            support_other_than_cloth(case.facts.medium),
            case.facts.comparisons,
            stated,
            *(view.path for view in views),
        )

    def assess(self, evidence: Evidence) -> tuple[Weave | NotAssessed, Pictures]:
        case = evidence.case
        if support := support_other_than_cloth(case.facts.medium):
            return NotAssessed(f"The stated support, “{support}”, is not cloth."), {}
        if not case.canvas_views:
            return NotAssessed("The case has no X-ray of the work, and no photograph of its back."), {}
        from dossier.analyses.weave.assess import assess

        return assess(case, reuse=evidence.reuse)

    def findings(self, result: Weave, propositions: Propositions) -> Sequence[Finding]:
        finding = partial(self.finding, question="object", direction="neither")
        return [_count(finding, result), *_second_cloth(finding, result), *_comparisons(finding, result)]


def _count(finding: Callable[..., Finding], result: Weave) -> Finding:
    canvas = result.own[0]
    vertical, horizontal = canvas.cloths[0].threads_per_cm
    text = (
        f"The {'X-ray' if canvas.shows == 'x-ray' else 'back'} shows {vertical:.1f} vertical and "
        f"{horizontal:.1f} horizontal threads a cm."
    )
    if canvas.scale.source == "size":
        percent = 100 * canvas.scale.error
        text += f" Its scale is taken from the stated size, which allows an error of {percent:.2g}%."
    if len(canvas.cloths) > 1:
        text += " Part of it has other counts, as at a seam or a patch."
    if result.rays_differ:
        text += " Another X-ray gives other counts, so it shows other cloth or one of the scales is wrong."
    if canvas.is_lining:
        verdict, limit = "Threads of a lining", "A lining canvas says nothing about the original."
        if canvas.shows == "x-ray":
            verdict, text = "Perhaps the lining’s threads", text + " The lining on the back has those counts."
    elif canvas.may_be_lining:
        verdict, limit = "Threads counted", "The back may be a lining, which says nothing about the original."
    elif canvas.lined == "yes":
        verdict, limit = "Threads counted", "The work is lined, and an X-ray can show a lining’s threads."
    else:
        verdict, limit = "Threads counted", "A count alone neither dates a canvas nor shows who painted it."
    return finding(
        verdict=verdict,
        text=text,
        limit=limit,
        figures=f"{vertical:.1f} × {horizontal:.1f} threads a cm",
        in_summary=result.rays_differ or not result.comparisons,
    )


def _second_cloth(finding: Callable[..., Finding], result: Weave) -> Iterator[Finding]:
    if result.back_differs:
        lined = result.own[0].lined
        yield finding(
            title="The back and the X-ray",
            direction="neither" if lined == "yes" else "caution",
            verdict="A lining, as stated" if lined == "yes" else "Two different cloths",
            text=f"The back shows other counts than the X-ray. {_SECOND_CLOTH[lined]}",
            limit="A wrong scale for either image would give the same result as a lining.",
            in_summary=lined != "yes",
        )


def _comparisons(finding: Callable[..., Finding], result: Weave) -> Iterator[Finding]:
    groups = {
        outcome: group
        for outcome in _OUTCOMES
        if (group := [each for each in result.comparisons if each.outcome == outcome])
    }
    if not groups:
        return
    sentences = [_sentence(outcome, group) for outcome, group in groups.items()]
    if any(len(each.cloths) > 1 for each in (result.own[0], *(each.canvas for each in result.comparisons))):
        sentences.append("Of a pieced canvas, only the largest piece’s counts were compared.")
    if uncounted := [each.title for each in result.uncounted if not each.is_own]:
        sentences.append(f"No count, and so no comparison, was possible for {_named(uncounted)}.")
    first, leading = next(iter(groups.items()))
    verdict, _, limit = _OUTCOMES[first]
    canvases: list[Canvas] = [result.own[0], *(each.canvas for each in leading)]
    if first != "lining" and any(each.may_be_lining or each.lined == "yes" for each in canvases):
        limit += " The cloth seen may be a lining, which says nothing about the original."
    yield finding(
        title="Weave of other canvases",
        reply={"shared-cloth": "yes", "different-counts": "no"}.get(first, "unclear"),
        verdict=verdict,
        text=" ".join(sentences),
        limit=limit,
        details=tuple(_sentence(each.outcome, [each]) for each in result.comparisons),
    )


def _sentence(outcome: Outcome, group: Sequence[Comparison]) -> str:
    sentence = _OUTCOMES[outcome][1].format(_named([each.canvas.title for each in group]))
    if outcome == "shared-cloth":
        chance = max(each.pattern.chance for each in group if each.pattern)
        times = int(1 / max(chance, LEAST_CHANCE) / 1000 + 1e-9) * 1000
        sentence += (
            f" Unrelated cloth would fit as well by accident less than once in {times:,} such searches."
        )
    return sentence


def _named(titles: Sequence[str]) -> str:
    names = [f"“{title}”" for title in titles]
    return listed(names if len(names) <= _NAMED else [*names[:_NAMED], f"{len(names) - _NAMED} more"])
