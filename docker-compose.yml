# Sandtable and its PostgreSQL. docs/operating.md explains the variables, and docs/nodes.md the profile `nodes`.
name: sandtable

services:
  server: &server
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment: &settings
      # The password has its own variable, so that it needs no percent-encoding.
      DATABASE_URL: postgres://sandtable@database/sandtable
      PGPASSWORD: ${POSTGRES_PASSWORD:-sandtable}
      SANDTABLE_PUBLIC_URL: ${SANDTABLE_PUBLIC_URL:-http://localhost:${SANDTABLE_PORT:-8080}}
      # Each of these is passed on if the shell or .env sets it. Otherwise the server has its own default.
      SANDTABLE_OPEN:
      SANDTABLE_NO_RATE_LIMIT:
      SANDTABLE_TRUSTED_PROXY:
      SANDTABLE_MAX_SOCKETS:
      SANDTABLE_MAX_SOCKETS_PER_ADDRESS:
      SANDTABLE_MAX_GAMES_PER_KEY:
      SANDTABLE_MAX_GAME_MB:
      SANDTABLE_MAX_KEYLESS_MB:
      SANDTABLE_ALLOW_PRIVATE_WEBHOOKS:
      SANDTABLE_LOG:
      SANDTABLE_LOG_FORMAT:
      SANDTABLE_DATABASE_CONNECTIONS:
      SANDTABLE_DATABASE_TIMEOUT:
    ports:
      - "${SANDTABLE_PORT:-8080}:8080"
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  node-1: &node
    <<: *server
    profiles: [nodes]
    environment:
      <<: *settings
      SANDTABLE_PUBLIC_URL: ${SANDTABLE_PUBLIC_URL:-http://localhost:${SANDTABLE_PROXY_PORT:-8081}}
      SANDTABLE_TRUSTED_PROXY: 172.29.88.10/32,${SANDTABLE_TRUSTED_PROXY:-}
    ports: []
    networks:
      default:
      proxied:
        ipv4_address: 172.29.88.11

  node-2:
    <<: *node
    networks:
      default:
      proxied:
        ipv4_address: 172.29.88.12

  proxy:
    image: nginx:stable
    profiles: [nodes]
    restart: unless-stopped
    depends_on:
      node-1:
        condition: service_healthy
      node-2:
        condition: service_healthy
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/nginx-proxy.conf:/etc/nginx/snippets/sandtable.conf:ro
    ports:
      - "${SANDTABLE_PROXY_PORT:-8081}:8080"
    networks:
      proxied:
        ipv4_address: 172.29.88.10

  # It publishes no port: only the servers can reach it.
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

networks:
  # Its addresses are fixed, because the nodes trust the proxy by address, and nginx looks theirs up only as it starts.
  proxied:
    ipam:
      config:
        - subnet: 172.29.88.0/28

volumes:
  games:
