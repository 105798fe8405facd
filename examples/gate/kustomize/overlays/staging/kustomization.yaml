resources: [../../base]
namespace: staging
buildMetadata: [originAnnotations]
patches:
- target: {kind: Cache}
  patch: |
    - {op: replace, path: /spec/megabytes, value: 512}
