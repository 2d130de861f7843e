"""Prints a seeded sample of one source's joins, to be judged by reading.

python benchmarks/joins.py wikipedia|plots|cmu DATA... [--size 200] [--seed 1]

Each entry is a film as the other sources have it, above what this source gave it.
"""

import argparse
import random
from pathlib import Path

from movie_agent.data.catalogue.folders import ARTICLES, CMU, PLOTS, read_folder
from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.sources import read_catalogue

FILES = {"wikipedia": ARTICLES, "plots": PLOTS, "cmu": CMU}


def given(source: str, film: Listing) -> str:
    if source != "cmu":
        return ((film.plot if source == "plots" else film.summary) or "")[:130].replace("\n", " ")
    facts = ", ".join([*film.titles[-1:], *film.countries[:2], *film.languages, *film.kinds[:3]])
    return f"{film.year}, {film.minutes} minutes: {facts}" if film.kinds else ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=FILES)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    others = [path for path in args.data if not any(map(FILES[args.source].fullmatch, read_folder(path)))]
    alone, whole = read_catalogue(others).films, read_catalogue(args.data).films
    by_id = {film.id: film for film in whole}
    by_imdb_id = {film.imdb_id: film for film in whole if film.imdb_id}  # An article can give an Oscar nominee its id.
    pairs = [(film, by_id.get(film.id) or by_imdb_id.get(film.imdb_id or "")) for film in alone]
    joined = [(before, after) for before, after in pairs if after and given(args.source, after)]
    renamed = sum(film.id not in by_id for film in alone)
    print(f"{len(joined):,} of {len(alone):,} films were joined. {renamed:,} have another id.")
    for number, (before, after) in enumerate(random.Random(args.seed).sample(joined, args.size), 1):
        known = before.directors[:1] + before.actors[:1] or before.genres
        print(f"{number}. {before.title} ({before.year}): {', '.join(known)}\n    {given(args.source, after)}")
