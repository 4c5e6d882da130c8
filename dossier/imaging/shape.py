"""Whether an image has the shape of the size that is stated for it, and if not, why that may be."""

TOLERANCE = 0.05
DOUBTFUL = 0.025
"""A mismatch past this is allowed, but is more than a catalogue's rounding explains."""

_WIDEST_FRAME = 0.35
"""The widest frame that is thought likely, as a share of the work's shorter side."""


def shape_problem(height_px: float, width_px: float, height_cm: float, width_cm: float) -> str | None:
    """None if the proportions agree within 5%; otherwise a message that names the likely cause.

    Tiles are cut by physical size, so a wrong size or a wrong crop would put every tile at a wrong scale.
    """
    seen = width_px / height_px
    off = mismatch(seen, width_cm / height_cm)
    if off <= TOLERANCE:
        return None
    shown = f"{off:.1%}" if off < 0.1 else f"{off:.0%}"
    return (
        f"The image's shape is {shown} off the stated {height_cm:g} × {width_cm:g} cm: at that height "
        f"it would be {height_cm * seen:.1f} cm wide. {_likely_cause(seen, height_cm, width_cm)}"
    )


def mismatch(a: float, b: float) -> float:
    """By what share the larger of two proportions exceeds the other."""
    return round(max(a / b, b / a) - 1, 9)


def _likely_cause(seen: float, height: float, width: float) -> str:
    if mismatch(seen, height / width) <= TOLERANCE:
        return "The sides are probably swapped (height comes first), or the image lies on its side."
    # A border of one width all round makes a rectangle squarer. Solve for the border that gives `seen`.
    border = (width - seen * height) / (2 * (seen - 1)) if seen != 1 else float("inf")
    widest = _WIDEST_FRAME * min(height, width)
    if 0 < border <= widest:
        return (
            f"A frame or margin is probably in view (one of about {border:.0f} cm would explain it); "
            "otherwise the image is a detail."
        )
    if 0 < -border <= _WIDEST_FRAME * (min(height, width) + 2 * border):
        return (
            f"The stated size may be the framed size (a frame of about {-border:.0f} cm would explain it); "
            "otherwise the image is cropped or a detail."
        )
    return (
        "The image is probably cropped or a detail, or shows a frame or wall; or the size is another work's."
    )
