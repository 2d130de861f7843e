"""The agent: the core, with the five strategies and a domain."""

from movie_agent.core.domain import Domain
from movie_agent.core.engine import Engine
from movie_agent.core.turn import Strategy
from movie_agent.films.domain import Films
from movie_agent.graphs.domain import OwnGraph
from movie_agent.settings import Settings, StrategyName, read_settings
from movie_agent.strategies.guided import Guided
from movie_agent.strategies.native import Native
from movie_agent.strategies.plan import Plan
from movie_agent.strategies.react import ReactJson, ReactText
from movie_tools import load_tools


class Agent(Engine):
    """Use it as `async with Agent() as agent`. With no domain, it is for films, or the settings' graph."""

    def __init__(self, settings: Settings | None = None, domain: Domain | None = None) -> None:
        settings = settings or read_settings()
        domain = domain or _domain_of(settings)
        guided = Guided(domain)
        strategies: dict[StrategyName, Strategy] = {
            "guided": guided,
            "plan": Plan(guided, settings),
            "react-json": ReactJson(domain),
            "react-text": ReactText(domain),
            "native": Native(domain),
        }
        super().__init__(settings, domain, strategies)


def _domain_of(settings: Settings) -> Domain:
    if not settings.movie_agent_graph:
        return Films(settings)
    return OwnGraph(settings.movie_agent_graph, load_tools(settings.movie_agent_tools, ours=()).values())
