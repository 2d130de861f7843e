# For an NVIDIA GPU: docker compose -f docker-compose.yml -f docker-compose.gpu.yml up
services:
  ollama:
    environment:
      OLLAMA_FLASH_ATTENTION: "1"
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
