def ordinal(number):
    """
    >>> [ordinal(n) for n in (1, 2, 3, 4, 10, 11, 12, 13, 21, 112)]
    ['1st', '2nd', '3rd', '4th', '10th', '11th', '12th', '13th', '21st', '112th']
    >>> ordinal(0)
    Traceback (most recent call last):
    ValueError: Ordinals start at 1.
    """
    if number < 1:
        raise ValueError("Ordinals start at 1.")
    return f"{number}{_ending(number)}"


def _ending(number):
    if number % 100 in (11, 12, 13):
        return "th"
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
