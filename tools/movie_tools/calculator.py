"""Calculator: arithmetic, by walking the syntax tree. Nothing is evaluated as code."""

import ast
import operator
from collections.abc import Callable

from pydantic import Field

from movie_tools.context import Context
from movie_tools.results import Result
from movie_tools.tool import Input, tool

LARGEST, LARGEST_POWER = 1e15, 64
OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class CalculatorInput(Input):
    expression: str = Field(min_length=1, max_length=200, description="such as 1995 - 1975")


async def _question(args: CalculatorInput, context: Context) -> Result:
    return Result(answer=f"Shall I work out {args.expression}?")


@tool(intents={"calculate": {}}, question=_question)
async def calculator(args: CalculatorInput, context: Context) -> Result:
    """Works out an arithmetic expression."""
    try:
        value = f"{_value(ast.parse(args.expression.strip().replace('^', '**'), mode='eval').body):.12g}"
    except ZeroDivisionError:
        cause = "it divides by zero"
    except OverflowError:
        cause = f"numbers must stay under {LARGEST:g} and powers under {LARGEST_POWER}"
    except (SyntaxError, ValueError):
        cause = "I take only numbers, brackets, + - * / % ** and abs()"
    else:
        return Result(answer=f"{args.expression} = {value}.", values=[value])
    return Result(status="unsupported", answer=f"I can't work out {args.expression}: {cause}.")


def _value(node: ast.AST) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            value = float(number)
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            value = OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            second = _value(right)
            if isinstance(op, ast.Pow) and abs(second) > LARGEST_POWER:
                raise OverflowError
            value = OPERATORS[type(op)](_value(left), second)
        case ast.Call(ast.Name("abs"), [argument], []):
            value = abs(_value(argument))
        case _:
            raise ValueError
    if isinstance(value, complex):
        raise ValueError
    if abs(value) > LARGEST:
        raise OverflowError
    return value
