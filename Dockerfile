FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin ludo-server && cp target/release/ludo-server /ludo-server

# Debian 13 has PostgreSQL 17, as docker-compose.yml does: `backup` needs a pg_dump no older than the database.
FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home ludo
COPY --from=build /ludo-server /usr/local/bin/ludo-server
USER 10001
WORKDIR /home/ludo
ENV LUDO_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${LUDO_LISTEN##*:}/readyz" || exit 1
ENTRYPOINT ["ludo-server"]
CMD ["serve"]
