class InsufficientFunds(Exception):
    pass


def withdraw(balance, amount):
    if amount <= 0:
        raise ValueError("The amount must be positive.")
    if amount > balance:
        raise InsufficientFunds(f"{amount - balance} short")
    return balance - amount
