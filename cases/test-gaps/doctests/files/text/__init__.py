"""Formatting for people."""
