# The release archives, their checksums and the manifest for krew. docs/releasing.md has the commands.
version: 2
project_name: crdfix

builds:
  - &build
    id: linux-and-windows
    builder: rust
    flags: [--release, --locked, --package=crdfix]
    # With musl, the Linux binaries are static.
    targets:
      - x86_64-unknown-linux-musl
      - aarch64-unknown-linux-musl
      - x86_64-pc-windows-gnu
      - aarch64-pc-windows-gnullvm
    hooks:
      # The one binary that this machine can run writes the files that all archives share.
      post: >-
        {{ if and (eq .Os .Runtime.Goos) (eq .Arch .Runtime.Goarch) }}release/write-help '{{ .Path }}' dist/help
        {{ else }}true{{ end }}
  - <<: *build
    id: macos
    targets:
      - x86_64-apple-darwin
      - aarch64-apple-darwin
    # These link against Apple's SDK.
    skip: '{{ and (ne .Runtime.Goos "darwin") (not (isEnvSet "SDKROOT")) }}'

archives:
  # Also for Windows, so that the Action needs one way to unpack.
  - id: program
    formats: [tar.gz]
    name_template: 'crdfix_{{ .Os }}_{{ .Arch }}'
    files:
      - LICENSE
      - README.md
      - function.yaml
      - {src: dist/help/completions/*, dst: completions}
      - {src: dist/help/man/*, dst: man/man1}
  # Helm wants a folder with the name of the archive, and the manifest for krew wants none.
  - id: helm-plugin
    formats: [tar.gz]
    name_template: 'helm-crdfix_{{ .Os }}_{{ .Arch }}'
    wrap_in_directory: true
    files:
      - LICENSE
      - {src: release/helm-plugin.yaml, dst: plugin.yaml}

checksum:
  name_template: checksums.txt

krews:
  - name: crdfix
    ids: [program]
    short_description: Make CRDs work on a given Kubernetes release
    description: |
      Repairs a CustomResourceDefinition for the Kubernetes release that you
      name, validates custom resources as a server of that release does, and
      proves what an upgrade of a CRD breaks. It works offline, on files.
    # The manifest is a file of the release, not of an index.
    skip_upload: true

release:
  # The workflow publishes the draft once the wheels and the image are there too.
  draft: true
  prerelease: auto
  replace_existing_draft: true
  extra_files:
    - glob: dist/krew/crdfix.yaml
