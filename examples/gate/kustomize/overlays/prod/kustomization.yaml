resources: [../../base]
namespace: prod
buildMetadata: [originAnnotations]
patches:
- target: {kind: Cache}
  patch: |
    - {op: replace, path: /spec/replicas, value: 3}
