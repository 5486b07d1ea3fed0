import argparse
from datetime import date


def build_parser():
    parser = argparse.ArgumentParser(prog="shop export", allow_abbrev=False)
    parser.add_argument("--format", choices=["csv", "json"], default="csv")
    parser.add_argument("--destination", default=".", help="where the files are written")
    parser.add_argument("--since", type=date.fromisoformat)
    return parser
