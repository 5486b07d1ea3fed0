import argparse
import shutil
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(prog="sweep")
    parser.add_argument("folder")
    parser.add_argument("--pattern", default="*.tmp")
    parser.add_argument("--to", default="trash")
    parser.add_argument("--dry-run", action="store_true")
    parser.add_argument("--quiet", action="store_true")
    args = parser.parse_args()
    for file in Path(args.folder).glob(args.pattern):
        if not args.quiet:
            print(file)
        if not args.dry_run:
            shutil.move(file, args.to)
