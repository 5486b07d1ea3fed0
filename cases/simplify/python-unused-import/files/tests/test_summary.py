import unittest

from stats.summary import spread


class SpreadTest(unittest.TestCase):
    def test_ignores_an_outlier(self):
        self.assertEqual(spread([1, 2, 3, 4, 1000]), 1)
