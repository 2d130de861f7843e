"""Prints a seeded sample of the joins that rest on titles, years and people, to be judged by reading.

python benchmarks/joins.py DATA... [--size 200] [--seed 1]

Each entry is a film as the other sources have it, above the opening of the Wikipedia article that it was given.
"""

import argparse
import random
from pathlib import Path

from movie_agent.data.catalogue.sources import read_catalogue

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    # A film keeps its position, though it may take its article's id.
    alone = read_catalogue([path for path in args.data if not any(path.glob("movies*.json"))]).films
    joined = [pair for pair in zip(alone, read_catalogue(args.data).films, strict=False) if pair[1].summary]
    print(f"{len(joined):,} of {len(alone):,} films were given an article.")
    for number, (before, after) in enumerate(random.Random(args.seed).sample(joined, args.size), 1):
        known = before.directors[:1] + before.actors[:1] or before.genres
        print(f"{number}. {' / '.join(before.titles)} ({before.year}): {', '.join(known)}\n    {after.summary[:130]}")
