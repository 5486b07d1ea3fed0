import itertools
from statistics import median


def spread(values):
    """The median distance from the median.

    >>> spread([1, 2, 4, 8, 9])
    3
    """
    middle = median(values)
    return median(abs(value - middle) for value in values)
