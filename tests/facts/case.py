"""A log, and the facts that follow from its figures."""

from functools import cached_property

from tests.facts.access import facts_of

K, M, G = 2**10, 2**20, 2**30

# 1 to 20 out of order. By nearest rank the median is 10, the 90th percentile 18 and the 95th 19.
RANKS = [7 * index % 20 + 1 for index in range(20)]


class Case:
    def __init__(self, name, log, expected, **options):
        self.name, self.log, self.expected, self.options = name, log, expected, options

    @cached_property
    def fact(self):
        return facts_of(self.log, **self.options)


class LinesOn:
    """Equal to a text with one line for each of these words, whatever else the lines say."""

    def __init__(self, *words):
        self.words = words

    def __eq__(self, text):
        lines = text.splitlines()
        return len(lines) == len(self.words) and all(
            any(word in line for line in lines) for word in self.words
        )

    def __repr__(self):
        return f"a line on each of {self.words}"


class Between:
    """Equal to any number from `low` to `high`, for a figure that arithmetic only brackets."""

    def __init__(self, low, high):
        self.low, self.high = low, high

    def __eq__(self, value):
        return value is not None and self.low <= value <= self.high

    def __repr__(self):
        return f"{self.low} to {self.high}"
