"""Accounts and payments."""
