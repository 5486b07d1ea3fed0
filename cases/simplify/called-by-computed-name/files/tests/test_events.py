import unittest

from hooks.events import Events


class EventsTest(unittest.TestCase):
    def test_a_push_starts_a_build(self):
        self.assertEqual(Events().handle({"type": "push", "ref": "main"}), "build main")
