"""Which model to use, and how to drive it, where the settings do not say."""

from collections.abc import Collection

from movie_agent.settings import StrategyName

GRANITE, SMOLLM = "granite3.3:2b", "smollm2:1.7b"


def find(model: str, installed: Collection[str]) -> str | None:
    return next((name for name in installed if name in (model, f"{model}:latest")), None)


def default_model(installed: Collection[str]) -> str:
    """Mixtral if it is there; else Granite, unless only its stand-in could be had."""
    mixtrals = [name for name in installed if name.partition(":")[0] == "mixtral"]
    if mixtrals:
        return find("mixtral", installed) or mixtrals[0]
    return find(GRANITE, installed) or find(SMOLLM, installed) or GRANITE


def default_strategy(model: str) -> StrategyName:
    return "react-json" if "mixtral" in model.lower() else "guided"
