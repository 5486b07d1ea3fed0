- path: tests/test_account.py
  oldText: "    def test_can_empty"
  newText: "    def test_refuses_an_overdraft(self):\n        with self.assertRaisesRegex(account.InsufficientFunds, \"1 short\"):\n            account.withdraw(100, 101)\n\n    def test_can_empty"
