"""Where a chain of ownership falls short: gaps, disorder and impossible dates."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dossier.analyses.provenance import wording
from dossier.analyses.provenance.result import Bounds, Event, Exhibition, Flag
from dossier.analyses.provenance.spans import arrival, chain, is_direct, is_inherited, parting
from dossier.case.years import CIRCA

LONGEST_COMMISSION = 15
"""The years by which an order for a work may come before the work."""
_FEWEST_BACKWARDS = 3


def impossible_dates(
    events: Sequence[Event], exhibitions: Sequence[Exhibition], claimed: Bounds
) -> list[Flag]:
    disorder = _backwards(events) or _disorder(events)
    return [*_before_creation(events, claimed), *_shown_too_early(exhibitions, claimed), *disorder]


def gaps(events: Sequence[Event], claimed: Bounds) -> list[Flag]:
    """The gaps of `events`, which already carry their spans."""
    return [*_first_gap(events, claimed), *_gaps(events)] if chain(events) else []


def _before_creation(events: Sequence[Event], claimed: Bounds) -> Iterator[Flag]:
    for number, event in enumerate(events, 1):
        year = event.start.latest or event.end.latest
        slack = LONGEST_COMMISSION if wording.is_commission(event.text) else 0
        if year and claimed.earliest and year < claimed.earliest - slack and event.role != "unknown":
            message = (
                f"Entry {number} {'has' if event.certain else 'possibly has'} the work by {year}, "
                f"but the claimed date is no earlier than {claimed.earliest}."
            )
            yield Flag("before-creation", message, (number,), year, claimed.earliest)


def _shown_too_early(exhibitions: Sequence[Exhibition], claimed: Bounds) -> Iterator[Flag]:
    for number, shown in enumerate(exhibitions, 1):
        if claimed.earliest and shown.years.last < claimed.earliest:
            message = (
                f"Exhibition E{number} shows the work by {shown.years.last}, "
                f"but the claimed date is no earlier than {claimed.earliest}."
            )
            yield Flag("before-creation", message, (), shown.years.last, claimed.earliest)


def _backwards(events: Sequence[Event]) -> list[Flag]:
    """One flag for a list that is in order only from the bottom up.

    It is not turned round, since "by descent" or "from the above" could then point either way.
    """
    dated = [place for place in chain(events) if _first_year(events[place])]
    if len(dated) < _FEWEST_BACKWARDS or not any(_disorder(events)) or any(_disorder(events[::-1])):
        return []
    message = (
        "The entries run from the latest to the earliest, so the transfers between them were not tested. "
        "The first holder should come first."
    )
    return [Flag("order", message, (dated[0] + 1, dated[-1] + 1))]


def _disorder(events: Sequence[Event]) -> Iterator[Flag]:
    reached: tuple[int, int] | None = None  # the last dated entry, and a year that it had reached
    slack = 0
    for place in chain(events):
        event, number = events[place], place + 1
        if event.role == "unknown":
            continue
        if event.start.earliest and event.end.latest and event.end.latest < event.start.earliest:
            message = (
                f"Entry {number} ends in {event.end.latest}, before it begins in {event.start.earliest}."
            )
            yield Flag("order", message, (number,), event.end.latest, event.start.earliest)
        year = event.start.latest or event.end.latest
        if reached and year and year < reached[1] - slack and not wording.is_shared(event.text):
            message = (
                f"Entry {number} has the work by {year}, "
                f"but follows entry {reached[0]}, which has it in {reached[1]}."
            )
            yield Flag("order", message, (reached[0], number), year, reached[1])
        if latest := event.end.earliest or event.start.earliest or event.start.latest:
            reached = number, latest
            # "By the 1950s" or "by c. 1950" is met by an earlier year, too.
            slack = 0 if event.end.earliest or event.start.earliest else 2 * CIRCA


def _first_gap(events: Sequence[Event], claimed: Bounds) -> Iterator[Flag]:
    place = chain(events)[0]
    first = events[place]
    if first.role == "unknown":
        until = next((year for event in events if (year := _first_year(event))), None)
        message = f"Gap{_when(None, until)}. Entry {place + 1} shows no holder."
        yield Flag("gap", message, (place + 1,), claimed.latest, until)
    ties = (wording.is_from_artist, wording.is_artists_heir, wording.is_commission)
    if first.holder == "artist" or any(is_tied(first.text) for is_tied in ties):
        return
    year = _first_year(first) if arrival(first).years else None
    is_first = all(year <= (_first_year(event) or year) for event in events) if year else False
    if year and is_first and claimed.latest and year > claimed.latest + 1:
        message = f"No holder is recorded between the claimed date and {year}, when entry {place + 1} begins."
        yield Flag("gap", message, (place + 1,), claimed.latest, year)


def _gaps(events: Sequence[Event]) -> Iterator[Flag]:
    places = chain(events)
    for position, (before, after) in enumerate(pairwise(places)):
        if events[before].role == "unknown" or (
            events[after].role != "unknown" and meet(events, before, after)
        ):
            continue
        since = next((y for p in reversed(places[: position + 1]) if (y := _last_year(events[p]))), None)
        until = next((y for p in places[position + 1 :] if (y := _first_year(events[p]))), None)
        if since and until and (until < since or _held_throughout(events, since + 1, until - 1)):
            continue  # entries out of order, which have a flag of their own
        if events[after].role == "unknown":
            cause = f"Entry {after + 1} shows no holder."
        elif events[before].tenure == "impossible":
            since = next(iter(events[before].start.years[-1:]), None)
            cause = f"The holder in entry {before + 1} cannot have lived to keep the work so long."
        elif is_direct(events, before, after):
            cause = (
                f"Entries {before + 1} and {after + 1} are given as consecutive, but their dates do not meet."
            )
        else:
            cause = f"The text does not say how the work passed from entry {before + 1} to entry {after + 1}."
        yield Flag("gap", f"Gap{_when(since, until)}. {cause}", (before + 1, after + 1), since, until)


def meet(events: Sequence[Event], before: int, after: int) -> bool:
    """Whether nothing is missing between two holders."""
    left, got = parting(events[before]).latest, events[after].start.earliest
    if events[before].tenure == "impossible" and not is_inherited(events, before, after):
        return False
    if is_direct(events, before, after):
        return not (left and got and got > left + 1)
    if events[after].transfer == "break":
        return False
    last, first = _last_year(events[before]), _first_year(events[after])
    return bool(last and first and first <= last + 1)


def _first_year(event: Event) -> int | None:
    years = arrival(event).years or event.end.years
    return years[0] if years and event.role != "unknown" else None


def _last_year(event: Event) -> int | None:
    years = parting(event).years or event.start.years
    return years[-1] if years and event.role != "unknown" else None


def _held_throughout(events: Sequence[Event], first: int, last: int) -> bool:
    spans = [events[place].held for place in chain(events)]
    return first <= last and any(span and span.first <= first and last <= span.last for span in spans)


def _when(since: int | None, until: int | None) -> str:
    if since and until:
        return f" in {since}" if since == until else f" between {since} and {until}"
    return f" after {since}" if since else f" before {until}" if until else ""
