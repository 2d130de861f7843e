"""How long a server asks us to wait."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime


def retry_after(error: Exception) -> float | None:
    """The seconds in the Retry-After header of an HTTP client's error, which holds a number or a date."""
    response = getattr(error, "response", None)
    value = response.headers.get("Retry-After", "") if response is not None else ""
    with suppress(ValueError):
        return float(value) if value[:1].isdecimal() else max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None
