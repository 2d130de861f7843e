# `docker compose up` answers with `guided` at once, and with Mixtral when that has arrived, if Docker has its 30 GB
# of memory. For the small model:
#   OLLAMA_MODEL=granite3.3:2b docker compose up
name: movie-agent

x-agent: &agent
  build: .
  volumes: [cache:/cache, state:/state]
  environment: &settings
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:-movie-agent-local}
    MOVIE_AGENT_DATABASE_FOLDER: /state # Docker keeps all its volumes on one disk.
    OLLAMA_BASE_URL: http://ollama:11434
    OLLAMA_MODEL: ${OLLAMA_MODEL:-mixtral}
    MOVIE_AGENT_NO_MODEL: ${MOVIE_AGENT_NO_MODEL:-}
    MOVIE_AGENT_WIKIDATA: ${MOVIE_AGENT_WIKIDATA:-}
    MOVIE_AGENT_CONTACT: ${MOVIE_AGENT_CONTACT:-}
    MOVIE_AGENT_NOTES: ${MOVIE_AGENT_NOTES:-}

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    # No env_file here: the image takes nearly every NEO4J_* variable for a setting, and stops at one it does not know.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:-movie-agent-local}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: [neo4j:/data]
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      start_period: 120s

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    environment:
      OLLAMA_NO_CLOUD: "1"
      OLLAMA_FLASH_ATTENTION: "0" # Twice as fast on a CPU.
    volumes: [ollama:/root/.ollama]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s
      start_period: 30s

  pull:
    <<: *agent
    command: [pull]
    # `pull` checks the memory only for an Ollama on its own machine, which it knows by a loopback address.
    network_mode: service:ollama
    environment:
      <<: *settings
      OLLAMA_BASE_URL: http://127.0.0.1:11434
    depends_on:
      ollama: { condition: service_healthy }

  load:
    <<: *agent
    command: [load]
    depends_on:
      neo4j: { condition: service_healthy }

  api:
    <<: *agent
    command: [serve]
    restart: unless-stopped
    stop_grace_period: 20s
    environment:
      <<: *settings
      # Open inside the container; the port below is what keeps it on this machine.
      MOVIE_AGENT_HOST: 0.0.0.0
      MOVIE_AGENT_ALLOW_OPEN: "true"
      MOVIE_AGENT_ALLOWED_HOSTS: ${MOVIE_AGENT_ALLOWED_HOSTS:-api,host.docker.internal}
      MOVIE_AGENT_API_KEYS: ${MOVIE_AGENT_API_KEYS:-}
      MOVIE_AGENT_STRATEGY: ${MOVIE_AGENT_STRATEGY:-}
      MOVIE_AGENT_OUTSIDE_POSTERS: ${MOVIE_AGENT_OUTSIDE_POSTERS:-}
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      load: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 10s
      start_period: 600s

volumes:
  neo4j:
  ollama:
  cache:
  state:
