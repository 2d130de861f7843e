"""What a sample of a property's values says about it: its type, whether it is a secret, and whether it names things."""

import re
from collections.abc import Iterable
from typing import Any

from neo4j.time import Date, DateTime

from movie_agent.graphs.expressions import FALSE, TRUE, UNITS
from movie_agent.graphs.layer import SPELLINGS, key_of

MISSING = {"", "null", "n/a", "#n/a", "\\n", "nan", "nil", "undefined", "(null)", "<null>", "<na>"}
PERHAPS_MISSING = {"na", "none", "unknown", "-", "--", "?", "tbd"}
"""These can be real values, so they count as missing only among numbers and dates."""
SMALL_SET, SHORT, NEARLY_ALL = 12, 40, 0.98
SECRET_KEY = re.compile(
    r"passw|passphrase|passcode|secret(?!ar)|credential|apikey|(^|_)(pass|pwd?|token|hash|hashed|salt|otp|totp|pin|ssn|cvv|cvc|iban"
    r"|jwt|cookie)(_|$)|(api|access|private|auth|license|encryption|signing|ssh|session)_key|session_id|social_security"
    r"|credit_card|card_(number|no)|(recovery|security|reset)_(code|answer)"
)
SECRET_VALUE = re.compile(
    r"\$(2[aby]|argon2|scrypt|[156]\$)|pbkdf2|eyJ[\w-]+\.|-----BEGIN|(sk|rk|ghp|xox[bp])[-_][\w-]{16}|AKIA[A-Z0-9]{16}"
    r"|\w+://[^/\s:]+:[^/\s]+@"
)
OPAQUE = re.compile(r"(0x)?[0-9a-fA-F]{32,}|(?=.*\d)[A-Za-z0-9+/_]{40,}=*")
ID_KEY = re.compile(r"(^|_)(id|uuid|guid|code|zip|zipcode|postcode|phone|fax|isbn|sku|ean|key|ref)$|.+_(no|nr|number)$")
_UNIT = f"[{UNITS} ]*"
NUMBERS = {
    "1234.5": r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?",
    "1,234.5": rf"-?{_UNIT}(\d+|\d{{1,3}}(,\d{{3}})+)(\.\d+)?{_UNIT}",
    "1.234,5": rf"-?{_UNIT}(\d+|\d{{1,3}}(\.\d{{3}})+)(,\d+)?{_UNIT}",
}


def is_missing(value: Any) -> bool:
    return value != value or (isinstance(value, str) and value.strip().lower() in MISSING)


def objection(key: str, values: list[Any]) -> str | None:
    """Why a property is left out, if it is."""
    texts = [value for value in values if isinstance(value, str)]
    if SECRET_KEY.search(key) or any(SECRET_VALUE.match(text) for text in texts):
        return "looks like a secret"
    if texts and not ID_KEY.search(key) and _nearly_all(OPAQUE.fullmatch(text) for text in texts):
        return "looks like a secret or encoded data"
    if not values:
        return "has no values"
    items = [item for value in values if isinstance(value, list) for item in value]
    is_plain = all(isinstance(value, str | int | float | list | Date | DateTime) for value in values)
    return (
        None if is_plain and all(isinstance(item, str) for item in items) else "has a type that cannot be asked about"
    )


def described(key: str, values: list[Any]) -> dict[str, Any]:
    """An attribute's settings. The values are those that are not missing."""
    if any(isinstance(value, list) for value in values):
        items = [item for value in values for item in (value if isinstance(value, list) else [str(value)])]
        return {"type": "list"} | _small_set(items)
    for type, kinds in (("boolean", bool), ("date", Date | DateTime)):
        if all(isinstance(value, kinds) for value in values):
            return {"type": type}
    texts = [text for value in values if (text := str(value).strip()).lower() not in PERHAPS_MISSING]
    words = {text.lower() for text in texts}
    is_a_flag = re.match(r"(is|has|can)_", key) or any(len(word) > 1 for word in words) or words == {"y", "n"}
    if words and words <= {*TRUE, *FALSE} and is_a_flag:
        return {"type": "boolean", "written": "yes/no"}
    if ID_KEY.search(key) and not any(isinstance(value, float) for value in values):
        return {"type": "id" if _nearly_all(" " not in text for text in texts) else "text"}
    if all(isinstance(value, int | float) for value in values):
        return {"type": "number"}
    for written in SPELLINGS["date"]:
        if _nearly_all(re.fullmatch(_shape(written), text) for text in texts):
            return {"type": "date", "written": written}
    if not any(re.fullmatch(r"0\d+|\+\d{7,}", text) for text in texts):
        # By how many each reads: one "1,200" among plain numbers must not be lost.
        fits = {written: [re.fullmatch(shape, text) for text in texts] for written, shape in NUMBERS.items()}
        written = max(fits, key=lambda each: sum(map(bool, fits[each])))
        if _nearly_all(fits[written]):
            return {"type": "number", "written": written}
    return {"type": "text"} | _small_set([str(value) for value in values])


def may_be_month_first(written: str | None, values: list[Any]) -> bool:
    return written in ("DD/MM/YYYY", "DD-MM-YYYY") and all(re.match(r"(0?\d|1[0-2])\D", str(each)) for each in values)


def naming(attributes: dict[str, dict[str, Any]], values: dict[str, list[Any]], rows: int) -> str | None:
    """The key of the attribute by which people would know a thing."""

    def merit(key: str) -> tuple[float, ...]:
        distinct = len(set(map(str, values[key]))) / rows
        is_short = sum(len(str(value)) for value in values[key]) < 2 * SHORT * len(values[key])
        is_called_so = key in ("name", "title", "full_name", "display_name") and len(values[key]) > rows / 2
        is_a_name = bool(re.search(r"(name|title|label|subject)$", key))
        is_its_own = distinct > 0.9 and is_short
        return is_called_so, key == "name", is_its_own, is_a_name, key in ("id", "number", "code"), distinct

    return max((key for key, each in attributes.items() if each["type"] in ("text", "id")), key=merit, default=None)


def short_key(name: str, owner: str) -> str:
    """A book's `bookTitle` is its `title`. Other keys keep the prefix, as people do in "order date"."""
    key = key_of(name)
    rest = key.removeprefix(owner).lstrip("_")
    return rest if rest in ("id", "name", "title") else key


def _shape(written: str) -> str:
    month, day = ("0[1-9]|1[0-2]", "[0-3][0-9]") if written == "YYYY-MM-DD" else ("0?[1-9]|1[0-2]", "[0-3]?[0-9]")
    shape = re.escape(written).replace("YYYY", r"\d{4}").replace("MM", f"({month})").replace("DD", day)
    return shape + r"([ T]\d.*)?"


def _small_set(texts: list[str]) -> dict[str, list[str]]:
    distinct = sorted(set(texts))
    is_small = len(distinct) <= min(SMALL_SET, len(texts) / 2) and all(len(text) <= SHORT for text in distinct)
    return {"values": distinct} if is_small and distinct else {}


def _nearly_all(findings: Iterable[object]) -> bool:
    found = [bool(each) for each in findings]
    return bool(found) and sum(found) >= NEARLY_ALL * len(found)
