# Sandtable and its PostgreSQL. docs/operating.md explains the variables.
name: sandtable

services:
  server:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      # The password has its own variable, so that it needs no percent-encoding.
      DATABASE_URL: postgres://sandtable@database/sandtable
      PGPASSWORD: ${POSTGRES_PASSWORD:-sandtable}
      SANDTABLE_PUBLIC_URL: ${SANDTABLE_PUBLIC_URL:-http://localhost:${SANDTABLE_PORT:-8080}}
      SANDTABLE_OPEN: ${SANDTABLE_OPEN:-false}
      SANDTABLE_LOG_FORMAT: ${SANDTABLE_LOG_FORMAT:-text}
    ports:
      - "${SANDTABLE_PORT:-8080}:8080"
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  # It publishes no port: only the server can reach it.
  database:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: sandtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-sandtable}
    volumes:
      - games:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first-run set-up starts a server that answers only on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sandtable]
      interval: 5s
      timeout: 5s
      start_period: 30s

volumes:
  games:
