"""The names of the ImageNet-22k classes."""

from functools import cache
from importlib.metadata import version

from dossier.cache import cached_bytes

# WordNet's nouns for hominids, the body, groups and kinds of people. Some are slurs; all become "person".
_PEOPLE = (
    ("n02471762", "n02479000"),
    ("n05216365", "n05611302"),
    ("n07942152", "n08491826"),
    ("n09483738", "n11408559"),
)
# Classes that say what a picture is and not what it shows. They would head the list of every painter.
_MEDIA = frozenset(
    (
        *("oil paint", "encaustic", "artwork", "nude", "Fauve", "tapestry", "pulp", "silverpoint", "sketch"),
        *("triptych", "watercolor", "jigsaw puzzle", "color wash", "negative", "masterpiece", "book jacket"),
        *("paint", "mosaic", "ultramarine", "comic book", "chromatic color", "gravure", "finger-painting"),
        *("record sleeve", "batik", "black", "coal black", "graffito", "pieta", "map"),
    )
)


def subject_name(index: int) -> str:
    """A class in a word or two."""
    label, name = _classes()[index]
    return "person" if any(first <= label < end for first, end in _PEOPLE) else name


@cache
def media() -> list[int]:
    return [index for index, (_, name) in enumerate(_classes()) if name in _MEDIA]


@cache
def _classes() -> list[list[str]]:
    """Each class's WordNet label and first name. They are kept in the cache, to spare importing timm."""

    def listing() -> bytes:
        from timm.data import ImageNetInfo

        info = ImageNetInfo("imagenet-22k")
        pairs = zip(info.label_names(), info.label_descriptions(), strict=True)
        return "\n".join(f"{label}\t{names.partition(',')[0]}" for label, names in pairs).encode()

    return [
        line.split("\t") for line in cached_bytes("classes", [version("timm")], listing).decode().split("\n")
    ]
