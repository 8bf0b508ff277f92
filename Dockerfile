ARG BASE=debian:bookworm-slim
FROM ${BASE} AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
    gcc libc6-dev make pkg-config libmicrohttpd-dev libjansson-dev libpng-dev libjpeg-dev \
    libtiff-dev libyaml-dev zlib1g-dev \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
# The image is the program and the shared libraries that it loads, and nothing else.
# ldd does not list the modules that iconv loads, so the one for UTF-16 is copied by name.
RUN make -j"$(nproc)" CFLAGS='-O3 -fstack-protector-strong -D_FORTIFY_SOURCE=2' \
    LDFLAGS='-s -Wl,-z,relro,-z,now,-z,pack-relative-relocs' build/gridward \
 && install -D build/gridward /out/usr/bin/gridward \
 && ldd build/gridward | grep -o '/[^ ]*' | xargs cp -L --parents -t /out \
 && cp --parents -t /out /usr/lib/*/gconv/gconv-modules /usr/lib/*/gconv/UTF-16.so

FROM scratch
COPY --from=build /out/ /
ENV PATH=/usr/bin GRIDWARD_LISTEN=0.0.0.0
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["/usr/bin/gridward", "health"]
ENTRYPOINT ["/usr/bin/gridward"]
CMD ["serve"]
