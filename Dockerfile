# Serves the games, or with other arguments a class's site. docs/hosting.md shows both.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /usr/local

FROM debian:bookworm-slim
# Python runs the students' bots. Add any package that they may import.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates python3 python3-numpy tzdata \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 1000 wardroom \
 && install -d -o wardroom /data
COPY --from=build /usr/local/bin/wardroom /usr/local/bin/wardroom
USER wardroom
ENV WARDROOM_HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["wardroom"]
CMD ["serve", "--host", "0.0.0.0"]
