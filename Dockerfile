# The server alone. It has no embedded database: give it DATABASE_URL.

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package sandtable --no-default-features \
    && cp target/release/sandtable /usr/local/bin/

FROM debian:bookworm-slim
# curl is for the health check, and the certificates for a database that is reached over TLS.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin sandtable
COPY --from=build /usr/local/bin/sandtable /usr/local/bin/
USER 10001
ENV SANDTABLE_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["sandtable"]
CMD ["serve"]
