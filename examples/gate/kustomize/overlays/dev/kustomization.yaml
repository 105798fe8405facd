resources: [../../base]
namespace: dev
buildMetadata: [originAnnotations]
patches:
- target: {kind: Cache}
  patch: |
    - {op: replace, path: /spec/megabytes, value: 32}
