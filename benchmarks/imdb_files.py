"""Writes made-up files of the size and layout of IMDb's data sets.

python benchmarks/imdb_files.py FOLDER [--scale 1]       (at scale 1, about 190 million rows)
"""

import argparse
from pathlib import Path

import duckdb

TITLES, NAMES = 12_000_000, 15_000_000
# Title n is rated if n is a multiple of 8. One rated title in 30 is a film with at least 1,000 votes: 50,000 in all.
MACROS = """
CREATE MACRO tt(n) AS printf('tt%07d', n);
CREATE MACRO nm(n) AS printf('nm%07d', n);
CREATE MACRO pick(n, size) AS (hash(n) % size)::BIGINT;
CREATE MACRO word(n) AS
    ['Ba','Cor','Del','Fi','Gan','Hu','Jo','Kel','Lo','Mar','Nes','Pe','Ro','Sil','Tan','Vi'][1 + pick(n, 16)]
    || ['ra','li','mon','ke','su','dor','va','nti','sha','bel','go','ru'][1 + pick(n + 1, 12)]
    || ['','n','s','ck','tta','ler','son','mi','x','dge','w','th'][1 + pick(n + 2, 12)];
CREATE MACRO phrase(n) AS word(n * 7) || ' ' || word(n * 11 + 3);
CREATE MACRO is_known(n) AS n % 240 = 0;
-- The well-known films share a small pool of people, in which a few are in many films.
CREATE MACRO person(n, role) AS nm(CASE WHEN is_known(n)
    THEN 60 * floor(getvariable('names') / 60 * (pick(n * 31 + role, 1000000) / 1e6) ** 2)::BIGINT
    ELSE pick(n * 31 + role, getvariable('names')) END);
"""
FILES = {
    "title.basics": """
        SELECT tt(n) tconst, CASE WHEN is_known(n) OR n % 17 = 0 THEN 'movie' ELSE 'tvEpisode' END titleType,
            phrase(n) primaryTitle, phrase(n) originalTitle, 0 isAdult, 1920 + pick(n, 106) startYear, NULL endYear,
            70 + pick(n, 100) runtimeMinutes,
            ['Drama', 'Comedy,Romance', 'Action,Sci-Fi', 'Horror', 'Crime,Thriller', 'Family'][1 + pick(n + 5, 6)]
            AS genres
        FROM titles""",
    "title.ratings": """
        SELECT tt(n) tconst, (30 + pick(n, 60)) / 10 averageRating,
            CASE WHEN is_known(n) THEN 1000 * 2000 // (1 + pick(n + 9, 2000)) ELSE 5 + pick(n, 900) END numVotes
        FROM titles WHERE n % 8 = 0""",
    "title.crew": """
        SELECT tt(n) tconst, person(n, 20) directors, person(n, 21) || ',' || person(n, 22) writers FROM titles""",
    "title.principals": """
        SELECT tt(n) tconst, k ordering, person(n, k) nconst, CASE k WHEN 8 THEN 'composer' ELSE 'actor' END category,
            NULL job, CASE WHEN k < 8 THEN '["' || word(n + k) || '"]' END characters
        FROM (SELECT n, unnest(range(1, CASE WHEN is_known(n) THEN 12 ELSE 9 END)) k FROM titles)""",
    "title.akas": """
        SELECT tt(n) titleId, k ordering, phrase(n * 50 + k) title, 'IT' region, NULL AS language,
            'imdbDisplay' AS types, NULL attributes, 0 isOriginalTitle
        FROM (SELECT n, unnest(range(1, CASE WHEN is_known(n) THEN 30 ELSE 5 + n % 2 END)) k FROM titles)""",
    "name.basics": """
        SELECT nm(n) nconst, phrase(n + 1) primaryName, 1900 + pick(n, 105) birthYear, NULL deathYear,
            'actor' primaryProfession, tt(n) || ',' || tt(pick(n, 9999999)) knownForTitles
        FROM range(getvariable('names')) t(n)""",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    flags = parser.parse_args()
    flags.folder.mkdir(parents=True, exist_ok=True)
    duckdb.execute(f"SET VARIABLE names = {int(NAMES * flags.scale)}; {MACROS}")
    # The ids start above IMDb's own, so that no real film is given made-up facts.
    duckdb.execute(f"CREATE VIEW titles AS SELECT 60000000 + range AS n FROM range({int(TITLES * flags.scale)})")
    for name, select in FILES.items():
        options = r"DELIMITER '\t', NULL '\N', QUOTE '', ESCAPE '', HEADER"
        [(rows,)] = duckdb.execute(f"COPY ({select}) TO '{flags.folder / name}.tsv.gz' ({options})").fetchall()
        print(f"{name}: {rows:,} rows", flush=True)
