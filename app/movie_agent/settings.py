"""Settings, from the environment or a .env file."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from movie_cypher import Failure, Graph

StrategyName = Literal["guided", "react-json", "react-text", "native", "plan"]


def _split(separator: str) -> BeforeValidator:
    return BeforeValidator(lambda v: [p.strip() for p in v.split(separator) if p.strip()] if isinstance(v, str) else v)


def _users_by_key(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    pairs = [[part.strip() for part in entry.split(":", 1)] for entry in value.split(",") if entry.strip()]
    if not pairs or not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise ValueError("write it as key:user,key:user")
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is listed twice")
    if any(len(user) > 200 for _, user in pairs):
        raise ValueError("a user's name has at most 200 characters")
    return dict(pairs)


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
WebAddress = Annotated[str, Field(pattern=r"^https?://[^/\s]+")]


class Settings(BaseSettings):
    """Each field is read from the variable of the same name in capitals."""

    model_config = SettingsConfigDict(env_file=".env", extra="ignore", env_ignore_empty=True, hide_input_in_errors=True)

    neo4j_uri: str | None = Field(None, description="Your Neo4j. Unset, `up` runs a private one.")
    neo4j_username: str = Field("neo4j", description="The database user.")
    neo4j_password: SecretStr = Field(SecretStr(""), description="That user's password.")
    neo4j_database: str | None = Field(None, description="The database name. Unset: that user's home database.")
    movie_agent_database_folder: Folder | None = Field(
        None, description="A folder on your Neo4j's disk, so that writes are refused before it is full."
    )
    ollama_base_url: WebAddress | None = Field(
        None, description="Your Ollama. Unset: the one that runs on this machine, or else `up` runs a private one."
    )
    ollama_model: str | None = Field(None, description="Unset: `mixtral` if Ollama has it, else `granite3.3:2b`.")
    movie_agent_local_ollama: bool = Field(True, description="Use the Ollama that already runs on this machine.")
    movie_agent_local_ollama_url: WebAddress = Field("http://127.0.0.1:11434", description="Where to look for it.")
    movie_agent_openai_base_url: WebAddress | None = Field(
        None, description="An OpenAI-compatible server to use in place of Ollama, ending in `/v1`."
    )
    movie_agent_openai_api_key: SecretStr = Field(SecretStr(""), description="That server's key.")
    movie_agent_openai_model: str | None = Field(None, description="Its model. Unset: the first that it lists.")
    movie_agent_planner_model: str | None = Field(None, description="Another model to write plans, on the same server.")
    movie_agent_strategy: StrategyName | None = Field(
        None, description="Unset: `react-json` once Mixtral is there, else `guided`."
    )
    movie_agent_no_model: bool = Field(False, description="Run with no chat model: only the trained reader reads.")
    movie_agent_proposal_seconds: float = Field(
        3,
        ge=0,
        description="Under `guided`, a private model that is this quick helps with every suggestion; 0 is never.",
    )
    movie_agent_home: Folder = Field(
        platformdirs.user_data_path("movie-agent"), description="State: the private database and the logs."
    )
    movie_agent_cache: Folder = Field(
        platformdirs.user_cache_path("movie-agent"), description="Downloads: Java, Neo4j, Ollama, models and data."
    )
    movie_agent_data: Annotated[list[Folder], NoDecode, _split(os.pathsep)] = Field(
        [], description="As `--data`, joined like `PATH`."
    )
    movie_agent_notes: Folder | None = Field(None, description="A file with your own notes on films.")
    movie_agent_contact: Annotated[str, Field(pattern=r"^[ -'*-~]*$", max_length=200)] = Field(
        "", description="Your e-mail or web address, sent to Wikidata and Wikimedia, which slow down those with none."
    )
    movie_agent_wikidata: bool = Field(
        True,
        description="With the default data, let the service fetch languages, lengths and age ratings from Wikidata.",
    )
    movie_agent_library_minutes: float = Field(60, ge=0, description="Minutes between library syncs; 0 turns them off.")
    movie_agent_outside_posters: bool | None = Field(
        None, description="Fetch the posters that no library has from Wikimedia. Unset: not until the page is told to."
    )
    movie_agent_tools: Folder | None = Field(None, description="A folder with tools of your own.")
    movie_agent_graph: Folder | None = Field(None, description="As `--graph`: the file that describes your own graph.")
    movie_agent_threads_uri: str | None = Field(
        None, description="With `--graph`, the Neo4j that keeps the threads. Unset: a private one."
    )
    movie_agent_threads_username: str = Field("neo4j", description="Its user.")
    movie_agent_threads_password: SecretStr = Field(SecretStr(""), description="That user's password.")
    movie_agent_threads_database: str | None = Field(None, description="Its database. Unset: the home database.")
    movie_agent_api_keys: Annotated[dict[str, str], NoDecode, BeforeValidator(_users_by_key)] = Field(
        {}, repr=False, description="`key:user,key:user`. With keys, the key decides the user."
    )
    movie_agent_host: str = Field("127.0.0.1", description="The address to listen on.")
    movie_agent_allow_open: bool = Field(False, description="Allow an address other than loopback without keys.")
    movie_agent_allowed_hosts: Annotated[list[str], NoDecode, _split(",")] = Field(
        [], description="Host names to answer to without keys, besides loopback's, joined by commas."
    )
    movie_agent_context_tokens: int = Field(8192, ge=4096, description="The model's context window.")
    movie_agent_max_steps: int = Field(5, ge=1, description="Decisions in one turn, retries included.")
    movie_agent_turn_seconds: float = Field(300, gt=0, description="The deadline of a turn, its wait included.")
    movie_agent_query_seconds: float = Field(10, gt=0, description="The deadline of one query.")
    movie_agent_model_slots: int = Field(1, ge=1, description="Model calls at once. Raise it for vLLM.")
    movie_agent_queue: int = Field(8, ge=1, description="Model calls running or waiting, before 503.")
    movie_agent_queue_per_user: int = Field(3, ge=1, description="The same for one user, before 429.")
    movie_agent_decision_cache: int = Field(2000, ge=0, description="Model replies kept in memory; 0 turns it off.")
    movie_agent_thread_days: float = Field(0, ge=0, description="Days that an idle thread is kept; 0 is for ever.")

    @property
    def user_agent(self) -> str:
        """As Wikimedia's policy asks for it."""
        return f"movie-agent/{version('movie-agent')} ({self.movie_agent_contact or 'a self-hosted film assistant'})"

    def graph(self, seconds: float | None = None) -> Graph:
        graph = Graph(
            self.neo4j_uri or "bolt://127.0.0.1:7687",
            self.neo4j_username,
            self.neo4j_password.get_secret_value(),
            self.neo4j_database,
            seconds or self.movie_agent_query_seconds,
            self.movie_agent_database_folder,
        )
        return graph.read_only() if self.movie_agent_graph else graph

    def threads_graph(self) -> Graph | None:
        """Where the threads are, if the graph is only read."""
        if not self.movie_agent_graph:
            return None
        if not self.movie_agent_threads_uri:
            raise Failure(
                "bad_setting", "Your graph is only read, so threads need a Neo4j. Set MOVIE_AGENT_THREADS_URI."
            )
        login = self.movie_agent_threads_username, self.movie_agent_threads_password.get_secret_value()
        return Graph(
            self.movie_agent_threads_uri,
            *login,
            self.movie_agent_threads_database,
            self.movie_agent_query_seconds,
            self.movie_agent_database_folder,
            settings="MOVIE_AGENT_THREADS",
        )


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise Failure("bad_setting", f"{name} is not valid: {problem['msg']}. Correct it or unset it.") from None
