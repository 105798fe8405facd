# A static crdfix in an otherwise empty image. BUILDER is any image with Rust 1.95 or later and a C linker.
ARG BUILDER=rust:1
FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# Without --target, the flag would also reach the procedural macros, which cannot be linked statically.
# kustomize and kpt run a function as `--user nobody`, by name, so the image needs that entry in /etc/passwd.
RUN host="$(rustc --print host-tuple)" \
 && RUSTFLAGS='-C target-feature=+crt-static' cargo build --release --locked --target "${host:?}" \
 && mkdir -p /out/etc \
 && cp "target/${host:?}/release/crdfix" LICENSE /out/ \
 && echo 'nobody:x:65534:65534::/:' > /out/etc/passwd

FROM scratch
COPY --from=build /out/ /
USER 65534:65534
ENTRYPOINT ["/crdfix"]
