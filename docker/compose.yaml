# Copy env.example to .env, fill it in, and run: docker compose up --build --detach
name: regwatch

x-regwatch: &regwatch
  build:
    context: ..
    dockerfile: docker/Dockerfile
  # Every setting in .env reaches regwatch, not only those named here.
  env_file: .env
  environment:
    DATABASE_URL: postgres://regwatch:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres/regwatch
    REDIS_URL: redis://redis/0
    REGWATCH_SECRET_KEY: ${REGWATCH_SECRET_KEY:?set it in docker/.env}
    REGWATCH_URL: ${REGWATCH_URL:?set it in docker/.env}
  # Each container has a home of its own. It holds only copies of what is in the database.
  volumes: [/data]
  networks: [outside, inside]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 1m
  # A worker touches this file when it takes a message, and beat when it sends one.
  healthcheck:
    test: ["CMD-SHELL", 'find "$$REGWATCH_HOME/alive" -mmin -2 | grep -q .']
    interval: 30s
    start_period: 2m

services:
  web:
    <<: *regwatch
    command: [regwatch, web, --host, 0.0.0.0, --port, "8000"]
    # For a proxy on this machine, which holds the TLS certificate.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.build_opener(u.ProxyHandler({})).open("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 30s
      start_period: 2m

  worker:
    <<: *regwatch
    command: [regwatch, worker, --queue, default]
    deploy: { replicas: 2 }

  # Training has its own queue, so that an hour of it never delays an alert.
  trainer:
    <<: *regwatch
    command: [regwatch, worker, --queue, training]

  beat:
    <<: *regwatch
    command: [regwatch, beat]

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: regwatch
      POSTGRES_DB: regwatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [inside]
    shm_size: 256m
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, regwatch]
      interval: 5s
      start_period: 1m

  # It carries only nudges, so it keeps nothing.
  redis:
    image: redis:7-bookworm
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory-policy, noeviction]
    networks: [inside]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  outside:
  inside:
    internal: true

volumes:
  database:
