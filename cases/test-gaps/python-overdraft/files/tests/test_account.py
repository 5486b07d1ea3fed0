import unittest

from bank import account


class WithdrawTest(unittest.TestCase):
    def test_lowers_the_balance(self):
        self.assertEqual(account.withdraw(100, 30), 70)

    def test_can_empty_the_account(self):
        self.assertEqual(account.withdraw(100, 100), 0)

    def test_refuses_an_amount_that_is_not_positive(self):
        for amount in (0, -5):
            with self.assertRaises(ValueError):
                account.withdraw(100, amount)
