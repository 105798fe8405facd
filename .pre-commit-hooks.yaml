# crdfix refuses a named file that is no manifest, so the hooks take only paths with "crd" in them, and leave out Helm's
# templates and kustomize's patches. Set `files` and `exclude` for another layout.
- id: crdfix
  name: crdfix
  description: Repair CustomResourceDefinitions in place
  language: rust
  entry: crdfix --in-place
  types_or: [yaml, json]
  files: (?i)crd
  exclude: (^|/)(templates|patches)/
  require_serial: true
- id: crdfix-check
  name: crdfix --check
  description: Fail if a CustomResourceDefinition needs a repair
  language: rust
  entry: crdfix --check
  types_or: [yaml, json]
  files: (?i)crd
  exclude: (^|/)(templates|patches)/
  require_serial: true
