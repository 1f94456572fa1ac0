# Three images, chosen with --target: particle-2d, particle-3d and particle-tools (both). From the project's root:
#   docker build -f docker/Dockerfile --target particle-2d -t particle-2d .
# Both bases must be Debian or derived from it, and the build's C library no newer than the runtime's.
ARG BUILD_IMAGE=rust:1.95.0-slim-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build-2d
WORKDIR /source
COPY . .
RUN scripts/stage /stage/2d particle-2d

FROM build-2d AS build-3d
RUN scripts/stage /stage/3d particle-3d

FROM ${RUNTIME_IMAGE} AS base
RUN useradd --uid 1000 --user-group --no-create-home --home-dir /nonexistent particle \
    && install -d -o particle -g particle /effect
WORKDIR /effect

FROM base AS lavapipe
# Only lavapipe is unpacked from Mesa's package: its other drivers need a GPU, and Python serves only one of its scripts.
RUN cd /tmp \
    && apt-get update \
    && apt-get download mesa-vulkan-drivers \
    && apt-get satisfy -y --no-install-recommends libvulkan1 \
        "$(dpkg-deb --field mesa-*.deb Depends | tr , '\n' | grep -v python | paste -sd ,)" \
    && dpkg-deb --fsys-tarfile mesa-*.deb | tar -C / -x --wildcards '*lvp*' '*/copyright' \
    && rm -rf mesa-*.deb /var/lib/apt/lists/* /var/cache/apt/*

FROM base AS particle-2d
COPY --from=build-2d /stage/2d /usr/local
USER 1000:1000
ENTRYPOINT ["particle-2d"]
CMD ["--help"]

FROM lavapipe AS particle-3d
COPY --from=build-3d /stage/3d /usr/local
USER 1000:1000
ENTRYPOINT ["particle-3d"]
CMD ["--help"]

FROM lavapipe AS particle-tools
COPY --from=build-3d /stage/2d /stage/3d /usr/local/
USER 1000:1000
CMD ["bash"]
