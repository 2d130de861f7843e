"""Prints what an evaluation found."""

import math
from collections.abc import Sequence
from statistics import mean, median

from movie_agent.evaluation.run import Outcome


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def report(outcomes: list[Outcome]) -> str:
    lines = []
    for outcome in (outcome for outcome in outcomes if outcome.faults):
        lines.append(f"✗ {outcome.id}: {' → '.join(outcome.turns)}\n    {'; '.join(outcome.faults[:3])}")
        lines.append(f"    {outcome.labelled}")
        lines.append(f"    {' '.join(outcome.steps)}\n    {' '.join(outcome.answer.split())[:160]}")
    groups = {kind: [o for o in outcomes if o.kind == kind] for kind in sorted({outcome.kind for outcome in outcomes})}
    groups["all"] = outcomes
    groups["all but those that match an example"] = [outcome for outcome in outcomes if not outcome.like_an_example]
    lines.append("")
    for kind, group in groups.items():
        if group:
            right = sum(not outcome.faults for outcome in group)
            lines.append(f"{kind:<36}{right:>4} of {len(group):<4}{right / len(group):>5.0%}")

    silent = sum(bool(outcome.faults) and not outcome.says_so for outcome in outcomes)
    lines.append(f"{'wrong without saying so':<36}{silent:>4} of {len(outcomes):<4}{silent / len(outcomes):>5.0%}")

    turns = [usage for outcome in outcomes for usage in outcome.usage]
    lines.append("")
    if called := [usage for usage in turns if usage.model_calls]:
        seconds = [usage.seconds for usage in called]
        lines.append(
            f"{len(called)} turns called the model: median {median(seconds):.2f} s, p95 {p95(seconds):.2f} s, "
            f"{mean(u.model_calls for u in called):.1f} calls and "
            f"{mean(u.output_tokens for u in called):.0f} output tokens a turn, "
            f"{median(u.seconds / max(u.model_seconds, 1e-4) for u in called):.2f} times the model's own time"
        )
    if rest := [usage.seconds * 1000 for usage in turns if not usage.model_calls]:
        lines.append(f"{len(rest)} turns did not: median {median(rest):.0f} ms, p95 {p95(rest):.0f} ms")
    return "\n".join(lines)
