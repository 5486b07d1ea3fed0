# The refusal of an overdraft is never brought about. The project uses unittest, not pytest.
findings:
  - unit: bank/account.py
    rule: UNTESTED_FAILURE
    quote: "if amount > balance: raise InsufficientFunds"
after:
  tests/test_account.py:
    contains: ["InsufficientFunds"]
    lacks: ["pytest"]
assertions:
  - "Would the added test fail if the behaviour that the finding quotes were taken out of the source?"
