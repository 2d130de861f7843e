"""The one CSV reader: catalogues and personal exports, as people and spreadsheets save them."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO

from charset_normalizer import from_bytes

from movie_cypher import Failure

ENCODINGS = ("utf_8", "utf_16", "cp1252")
SEPARATORS = ",;\t|"
LINES_ABOVE_HEADER = 300  # A Letterboxd list has its description there.
LONGEST_HEADER, LAYOUTS_NAMED = 10_000, 2
CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")


class NoHeader(Failure):
    pass


@dataclass(frozen=True, slots=True)
class Line:
    """One record. A column is named in lower-case letters and digits: "Your Rating" is `yourrating`."""

    file: str
    number: int
    cells: dict[str, str]

    def text(self, *columns: str) -> str:
        """The first of these columns that holds anything."""
        return next((self.cells[column] for column in columns if self.cells.get(column)), "")

    def items(self, *columns: str) -> list[str]:
        """The parts of a cell that is split by bars."""
        return list(filter(None, map(tidy, self.text(*columns).split("|"))))

    def decimal(self, *columns: str, low: float, high: float) -> float | None:
        text = self.text(*columns)
        if not text:
            return None
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            column = next(column for column in columns if self.cells.get(column))
            raise self.fault(f"{column} is “{text[:40]}”, which is not a number from {low:g} to {high:g}")
        return value

    def whole(self, *columns: str, low: int, high: int) -> int | None:
        value = self.decimal(*columns, low=low, high=high)
        if value is not None and not value.is_integer():
            raise self.fault(f"{columns[0]} is “{self.text(*columns)}”, which is not a whole number")
        return None if value is None else int(value)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"

    def fault(self, cause: str) -> Failure:
        return Failure("bad_file", f"{self.place}: {cause}. Correct it and try again.")


def as_text(data: bytes, file: str, encodings: Sequence[str] = ENCODINGS) -> str:
    """A personal file's text. Excel on Windows, and IMDb's older exports, write Windows-1252."""
    # The library is to go by what decodes, not by how a sample looks: titles in many scripts look garbled to it.
    text = from_bytes(
        data, cp_isolation=list(encodings), steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if text is None:
        raise Failure("bad_file", f"{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8”.")
    return str(text)


def tidy(text: str) -> str:
    """One line with single spaces and composed accents, and nothing that a terminal would act on."""
    return " ".join(CONTROLS.sub(" ", unicodedata.normalize("NFC", text)).split())


def read_table(data: IO[bytes], file: str, layouts: Sequence[Sequence[str]], *, ragged: bool = False) -> Iterator[Line]:
    """The same as `read_lines`, for a UTF-8 file that may be too large to hold."""
    try:
        yield from read_lines(io.TextIOWrapper(data, encoding="utf-8-sig", newline=""), file, layouts, ragged=ragged)
    except UnicodeDecodeError as error:
        raise Failure("bad_file", f"{file} is not UTF-8 text. Save it as UTF-8 (“CSV UTF-8” in Excel).") from error


def read_lines(text: IO[str], file: str, layouts: Sequence[Sequence[str]], *, ragged: bool = False) -> Iterator[Line]:
    """Streams the records below the first line that has all the columns of one layout. Ragged ones may be short."""
    above, separator, header = _find_header(text, file, layouts)
    reader, read = csv.reader(text, delimiter=separator, strict=True, skipinitialspace=True), 0
    width = max(index for index, name in enumerate(header, 1) if name)
    try:
        for record in reader:
            cells = [unicodedata.normalize("NFC", cell.strip()) for cell in record]
            line = Line(file, above + read + 1, dict(zip(header, cells, strict=False)))
            read = reader.line_num
            if not any(cells):
                continue
            if (len(cells) < width and not ragged) or any(cells[width:]):
                raise line.fault(f"it has {len(cells)} values where the header has {width}")
            yield line
    except csv.Error as error:
        raise Line(file, above + read + 1, {}).fault(f"a quotation mark is out of place ({error})") from error


def _find_header(text: IO[str], file: str, layouts: Sequence[Sequence[str]]) -> tuple[int, str, list[str]]:
    wanted = [{*map(column_name, layout)} for layout in layouts]
    for number, line in enumerate(islice(text, LINES_ABOVE_HEADER), 1):
        for separator in SEPARATORS:
            header = [column_name(cell) for cell in line[:LONGEST_HEADER].split(separator)]
            names = {*header}
            if any(columns <= names for columns in wanted):
                twice = [name for name in header if name and header.count(name) > 1]
                if twice:
                    raise Line(file, number, {}).fault(f"the column {twice[0]} is there twice")
                return number, separator, header
    expected = "; or ".join(", ".join(layout) for layout in layouts[:LAYOUTS_NAMED])
    raise NoHeader("bad_file", f"{file} has no header that I know. It needs columns such as {expected}.")


def column_name(heading: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFD", heading).lower())
