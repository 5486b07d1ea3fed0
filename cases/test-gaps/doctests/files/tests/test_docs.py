import doctest
import unittest

from text import ordinal


class DocsTest(unittest.TestCase):
    def test_examples_hold(self):
        self.assertEqual(doctest.testmod(ordinal).failed, 0)
