"""Statistics in words. Every number in them is counted, and a sentence that the shelf cannot bear out is left out."""

from collections.abc import Sequence
from datetime import date

from movie_tools.results import capitalised, counted, listing, sentences
from movie_tools.statistics.figures import ENOUGH, Figures, Measure, figures, ranked, sizes
from movie_tools.statistics.watched import Group, Watched

PLURALS = {"country": "countries"}
HEADINGS: dict[Measure, str] = {
    "most": "that you watch most",
    "least": "that you watch least, of those that you have seen",
    "best": "that you rate highest",
    "worst": "that you rate lowest",
    "above_crowd": "that you rate furthest above IMDb's voters",
    "below_crowd": "that you rate furthest below IMDb's voters",
    "unlike_crowd": "on which you differ most from IMDb's voters",
}
ALIKE = 0.05


def plural(group: Group) -> str:
    return PLURALS.get(group, f"{group}s")


def stars(number: float) -> str:
    return counted(round(number, 1), "star")


def against_the_crowd(gap: float) -> str:
    return "the same as" if abs(gap) < ALIKE else f"{stars(abs(gap))} {'above' if gap > 0 else 'below'}"


def totals(whole: Figures, subject: str, when: str) -> str:
    """ "You have seen 12 Western films, and rated 9, at 3.8 stars on average: 0.2 stars above IMDb's voters." """
    films = f"{whole.films:,} {subject if whole.films != 1 else subject.replace('films', 'film', 1)}"
    text = f"You saw {films} {when}" if when else f"You have seen {films}"
    if when and whole.viewings > whole.films:
        text += f" ({whole.viewings:,} viewings)"
    if whole.average is None:
        return f"{text}, and rated none."
    rated = f"{whole.rated:,}" if whole.rated < whole.films else "it" if whole.films == 1 else "them all"
    text += f", and rated {rated}, at {stars(whole.average)}{' on average' if whole.rated > 1 else ''}"
    if whole.gap is None:
        return f"{text}."
    part = f" on the {whole.compared:,} that I can compare" if whole.compared < whole.rated else ""
    return f"{text}: {against_the_crowd(whole.gap)} IMDb's voters{part}."


def taste(films: Sequence[Watched], subject: str, when: str) -> str:
    """Three sentences: how much, of what, and what is liked best."""
    return sentences(totals(figures(films), subject, when), _commonest(films), _favourites(films))


def _commonest(films: Sequence[Watched]) -> str:
    groups: tuple[Group, ...] = ("genre", "decade", "director")
    tops = [leader for group in groups for leader in _leaders(films, group)]
    return f"What you watch most is {listing(tops)}." if tops else ""


def _leaders(films: Sequence[Watched], group: Group) -> list[str]:
    """Nothing, if too many are level for any to stand out."""
    first, article = sizes(films, group).most_common(3), "the " if group == "decade" else ""
    level = sorted(f"{article}{name} ({size:,} films)" for name, size in first if size == first[0][1] > 1)
    return level if len(level) < 3 else []


def _favourites(films: Sequence[Watched]) -> str:
    groups: tuple[Group, ...] = ("genre", "director")
    rankings = [ranked(films, group, "best", 1) for group in groups]
    rows = [ranking.rows[0] for ranking in rankings if ranking.rows and ranking.least == ENOUGH]
    if not rows:
        return "With a few more ratings I can tell what you like best."
    best = [f"{row.name} ({stars(row.average or 0)} over {row.rated:,} films)" for row in rows]
    return f"Where you have rated three or more, your best averages go to {listing(best)}."


def label(row: Figures, group: Group) -> str:
    if group == "month":
        return f"{date.fromisoformat(f'{row.name}-01'):%B %Y}"
    if group == "rating":
        return counted(float(row.name), "star")
    return f"the {row.name}" if group == "decade" else row.label


def line(row: Figures, group: Group, measure: Measure) -> str:
    name, average = capitalised(label(row, group)), stars(row.average or 0)
    if measure in ("most", "least"):
        number = counted(row.viewings, "viewing") if group == "film" else counted(row.films, "film")
        return f"{name}: {number}" + (f", {average}" if row.average and group != "rating" else "")
    over = "" if group == "film" else f" over {counted(row.rated, 'film')}"
    gap = f", {against_the_crowd(row.gap or 0)} them" if measure not in ("best", "worst") else ""
    return f"{name}: {average}{over}{gap}"
