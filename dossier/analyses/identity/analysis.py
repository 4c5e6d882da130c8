"""The same object, or the same design, as a line of evidence."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dossier.analyses.identity.result import Compared, Identity
from dossier.case.folder import Case
from dossier.errors import NotAssessed
from dossier.evidence.analysis import Analysis, Evidence, Propositions
from dossier.evidence.findings import Finding
from dossier.evidence.tolerance import FEW_TILES, Replay
from dossier.imaging.pictures import Pictures
from dossier.text import listed

_NAMED = 3
_REPRODUCTION = "A print or a photographic reproduction of that object would match too."
_NO_PROOF = (
    "Artists repeat their own designs, and a much restored or poorly photographed surface can fail this "
    "test, so it does not prove a copy."
)


class SameObject(Analysis[Identity]):
    name = "identity"
    title = "The same object, or the same design"
    result = Identity
    version = 1
    replay = Replay(tolerances={"marks_agreement": FEW_TILES})

    def inputs(self, case: Case) -> Sequence[object]:
        return [each for other in case.comparisons for each in vars(other).values()]

    def assess(self, evidence: Evidence) -> tuple[Identity | NotAssessed, Pictures]:
        from dossier.analyses.identity.assess import assess

        return assess(evidence)

    def findings(self, result: Identity, propositions: Propositions) -> Sequence[Finding]:
        finding = partial(self.finding, question="object")
        return [
            *_among_references(finding, result.references),
            *_among_comparisons(finding, result.comparisons),
        ]


def _among_references(finding: Callable[..., Finding], references: Sequence[Compared]) -> Iterator[Finding]:
    objects = [each for each in references if each.shares == "same-object"]
    designs = [each for each in references if each.shares == "same-composition"]
    if objects:
        elsewhere = any(not each.by_artist for each in objects)
        yield finding(
            title="Same object as a reference",
            reply="yes",
            direction="caution" if elsewhere else "neither",
            bars_support=elsewhere,
            verdict="Catalogued under another name" if elsewhere else "Among the references",
            text=f"Its fine marks show it to be the same object as {_named(objects)}, among the references. "
            "The models were fitted without it.",
            limit=_REPRODUCTION,
        )
    if designs and objects:
        yield finding(
            title="Same composition as a reference",
            direction="neither",
            verdict="Its design recurs",
            text=f"The design is also that of {_named(designs)}, which the models were fitted without.",
            limit="This does not show which came first.",
        )
    elif designs:
        only_imitations = all(each.relation for each in designs)
        yield _repeats(
            partial(finding, title="Same composition as a reference", bars_support=not only_imitations),
            designs,
        )


def _among_comparisons(finding: Callable[..., Finding], comparisons: Sequence[Compared]) -> Iterator[Finding]:
    def sharing(relation: str) -> list[Compared]:
        return [each for each in comparisons if each.shares == relation]

    if objects := sharing("same-object"):
        yield finding(
            title="Same object as a comparison image",
            reply="yes",
            direction="neither",
            verdict="The same object",
            text=f"Fine marks agree with those of {_named(objects)}: it shows this painting.",
            limit=_REPRODUCTION,
        )
    if designs := sharing("same-composition"):
        yield _repeats(
            partial(finding, title="Same composition as a comparison image", bars_support=True), designs
        )
    if others := sharing("different"):
        yield finding(
            title="Other comparison images",
            reply="no",
            direction="neither",
            verdict="No match found",
            text=f"Neither the marks nor the composition of {_named(others)} were found in this work.",
            limit="A small detail, or a very different kind of photograph, can be missed.",
        )


def _repeats(finding: Callable[..., Finding], designs: Sequence[Compared]) -> Finding:
    measured = any(each.marks_agreement is not None for each in designs)
    why = "their fine marks do not agree" if measured else "the images are too coarse to compare fine marks"
    return finding(
        reply="unclear",
        direction="caution",
        verdict="Repeats a known design",
        text=f"This work repeats the design of {_named(designs)}, and is not shown to be that object: {why}.",
        limit=_NO_PROOF,
    )


def _named(images: Sequence[Compared]) -> str:
    names = [f"“{each.title}”" + _catalogued(each) for each in images]
    return listed(names if len(names) <= _NAMED else [*names[:_NAMED], f"{len(names) - _NAMED} more"])


def _catalogued(image: Compared) -> str:
    return f" ({', '.join(filter(None, [image.artist, image.relation]))})" if image.artist else ""
