"""Cypher for one attribute. Identifiers come only from the layer's file, and whatever does not parse is null."""

import re

from movie_agent.graphs.fields import Step
from movie_agent.graphs.layer import Attribute

UNITS = "$€£%"
TRUE, FALSE = ["true", "yes", "y", "t", "1"], ["false", "no", "n", "f", "0"]


def escaped(identifier: str) -> str:
    """Cypher reads `\\u0060` as a backtick even between backticks."""
    return "`" + re.sub(r"\\u+0060", "`", identifier).replace("`", "``") + "`"


def arrow(step: Step, variable: str = "") -> str:
    relation = f"[{variable}:{escaped(step.relation.type)}]"
    return f"-{relation}->" if step.is_forward else f"<-{relation}-"


def stored(variable: str, attribute: Attribute) -> str:
    """The bare property where there is one, so that an index on it is used."""
    properties = [f"{variable}.{escaped(name)}" for name in attribute.properties]
    if len(properties) == 1:
        return properties[0]
    return "trim(" + " + ' ' + ".join(f"coalesce({_text(each)}, '')" for each in properties) + ")"


def value(variable: str, attribute: Attribute) -> str:
    """As its type has it. A date is ISO text, which sorts as dates do. It needs the parameter `$missing`."""
    if attribute.label:
        return f"({variable}:{escaped(attribute.label)})"
    raw, written = stored(variable, attribute), attribute.written
    match attribute.type:
        case "number":
            return _number(raw, written)
        case "date":
            return _date(f"toStringOrNull({raw})", written or "YYYY-MM-DD")
        case "boolean" if written:
            word = f"toLower(toStringOrNull({raw}))"
            return f"CASE WHEN {word} IN {TRUE} THEN true WHEN {word} IN {FALSE} THEN false END"
        case "boolean":
            return f"toBooleanOrNull({raw})"
        case "list":
            return f"[item IN toStringList([] + {raw}) WHERE NOT item IN $missing]"
    return _text(raw)


def _text(raw: str) -> str:
    return f"CASE WHEN NOT toStringOrNull({raw}) IN $missing THEN toStringOrNull({raw}) END"


def _number(raw: str, written: str | None) -> str:
    if written in ("1,234.5", "1.234,5"):
        text = f"toStringOrNull({raw})"
        bare = f"reduce(text = {text}, sign IN {[*UNITS, ' ', written[1]]} | replace(text, sign, ''))"
        raw = f"replace({bare}, ',', '.')" if written == "1.234,5" else bare
    return f"head([number IN [toFloatOrNull({raw})] WHERE NOT isNaN(number)])"


def _date(text: str, written: str) -> str:
    if written == "YYYY-MM-DD":
        return f"CASE WHEN {text} =~ '[0-9]{{4}}-[0-9]{{2}}.*' THEN {text} END"
    separator = written.strip("YMD")[0]
    order = written.split(separator)
    shape = f"[{separator}]".join("[0-9]{4}" if part == "YYYY" else "[0-9]{1,2}" for part in order)
    year, month, day = (f"part[{order.index(part)}]" for part in ("YYYY", "MM", "DD"))
    iso = f"{year} + '-' + right('0' + {month}, 2) + '-' + right('0' + {day}, 2)"
    parts = f"split(split({text}, ' ')[0], '{separator}')"
    return f"CASE WHEN {text} =~ '{shape}( .*)?' THEN [part IN [{parts}] | {iso}][0] END"
