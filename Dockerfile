FROM python:3.12.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY tools tools
COPY cypher cypher
RUN python -m venv /opt/movie-agent && /opt/movie-agent/bin/pip install --no-cache-dir .

FROM python:3.12.11-slim-bookworm
COPY --from=build /opt/movie-agent /opt/movie-agent
RUN useradd --create-home --uid 1000 agent && install -d -o agent /cache /state
USER 1000
WORKDIR /home/agent
ENV PATH=/opt/movie-agent/bin:$PATH MOVIE_AGENT_CACHE=/cache MOVIE_AGENT_HOME=/state PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["movie-agent"]
CMD ["serve"]
