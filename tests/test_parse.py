import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent.core.loop import validated
from movie_agent.core.turn import Finish, Mistake
from movie_agent.strategies.parse import read_reply
from movie_tools import load_tools

TOOLS = load_tools()
HEAT = '{"action": "Information", "action_input": {"entity": "Heat"}}'


def outcome(reply):
    try:
        decision = read_reply(reply, TOOLS)
        if isinstance(decision, Finish):
            return "answer", decision.text
        action = validated(decision.actions[0], TOOLS)
        return "run", action.tool, action.args
    except Mistake:
        return ("retry",)


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{HEAT}\n```\nObservation: 1970\nFinal Answer: made up",
        HEAT.replace("_", "\\_"),
        HEAT.replace('"', "'"),
        f'{{"tool_call": {HEAT}}}',
        HEAT.replace("Information", "Use information"),
        f"I wonder. Final Answer: no</think>{HEAT}",
        'Action: Information\nAction Input: {"entity": "Heat"}',
        "Action: Information\nAction Input: entity=Heat",
        '**Action:** Information\n**Action Input:** "Heat"\nObservation: made up',
        'Action: Information(entity="Heat")',
    ],
)
def test_slips_of_form_are_forgiven(reply):
    assert outcome(reply) == ("run", "Information", {"entity": "Heat"})


@pytest.mark.parametrize(
    "reply",
    [
        "",
        HEAT[:-6],
        "Observation: by Ed Wood\nFinal Answer: Ed Wood",
        "Action: Memory\nAction Input: Heat",
        "<think>Final Answer: hm",
    ],
)
def test_what_is_cut_off_or_invented_is_asked_for_again(reply):
    assert outcome(reply) == ("retry",)


@pytest.mark.shared
def test_every_recorded_reply_has_its_stated_outcome(shared):
    for case in map(json.loads, (shared / "eval" / "model-replies.jsonl").read_text().splitlines()):
        assert outcome(case["reply"]) == tuple(case[key] for key in ("then", "tool", "args", "text") if key in case), (
            case["case"]
        )


SCRAPS = [
    *"{}[]\"':,=\n\\",
    "```",
    "action",
    '"action"',
    '"action_input"',
    "Action:",
    "Action Input:",
    "Final Answer:",
    "Search",
    '"Memory"',
    "null",
    "1e999",
    "\\ud800",
    HEAT,
]
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.sampled_from([*TOOLS, "Final Answer"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["action", "action_input", "name", "movie", "genres", "Search"]), inner)
    ),
    max_leaves=8,
)


@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=4), max_size=25).map("".join) | VALUES.map(json.dumps))
def test_any_reply_has_one_of_three_outcomes(reply):
    assert outcome(reply)[0] in ("run", "answer", "retry")
