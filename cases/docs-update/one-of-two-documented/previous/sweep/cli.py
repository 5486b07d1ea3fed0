import argparse
import shutil
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(prog="sweep")
    parser.add_argument("folder")
    parser.add_argument("--pattern", default="*.tmp")
    parser.add_argument("--to", default="trash")
    args = parser.parse_args()
    for file in Path(args.folder).glob(args.pattern):
        print(file)
        shutil.move(file, args.to)
