import argparse
import shutil
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(prog="sweep")
    parser.add_argument("folder")
    parser.add_argument("--pattern", default="*.tmp")
    parser.add_argument("--to", default="trash")
    # Only for our own tests.
    parser.add_argument("--fail-early", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.fail_early:
        raise SystemExit(1)
    for file in Path(args.folder).glob(args.pattern):
        print(file)
        shutil.move(file, args.to)
