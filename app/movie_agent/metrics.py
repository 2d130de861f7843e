"""What /metrics reports."""

from prometheus_client import Counter, Gauge, Histogram

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 5, 10, 30, 60, 120, 300)

STAGES = Histogram(
    "movie_agent_stage_seconds", "Time in ground, model, tool, store and turn.", ["stage"], buckets=BUCKETS
)
TURNS = Counter("movie_agent_turns", "Turns, by their status or error code.", ["strategy", "outcome"])
TOKENS = Counter("movie_agent_output_tokens", "Tokens that the model wrote.")
QUEUE = Gauge("movie_agent_queue", "Model calls running or waiting.")
CACHE = Counter(
    "movie_agent_decisions", "Model calls that were a hit, shared with one in flight, or a miss.", ["cache"]
)
