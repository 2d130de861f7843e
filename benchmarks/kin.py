"""How many of the notes' films, and of the kin that they name, a catalogue holds. Fails under 95% of the kin.

python benchmarks/kin.py DATA... [--missing 30]

A film that six notes name counts six times.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from movie_agent.data.catalogue.noted import NotedFilms
from movie_agent.data.catalogue.sources import read_catalogue
from movie_agent.data.notes.note import shipped_notes

TARGET = 0.95

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--missing", type=int, default=30, help="How many of the missing kin to list.")
    args = parser.parse_args()

    notes = shipped_notes()
    noted = NotedFilms(read_catalogue(args.data).films, notes)
    kin = Counter(label for note in notes for label in note.kin or [])
    missing = Counter({label: times for label, times in kin.items() if not noted.film(label)})
    share = 1 - missing.total() / kin.total()
    print(f"{len(noted.notes):,} of {len(notes):,} notes have their film.")
    print(f"{share:.1%} of {kin.total():,} kin are found: {len(kin) - len(missing):,} of {len(kin):,} different films.")
    print("Missing most often:", "; ".join(f"{label} {times}" for label, times in missing.most_common(args.missing)))
    sys.exit(share < TARGET)
