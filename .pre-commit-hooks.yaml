# pre-commit names every YAML and JSON file, so --lenient skips those that are no manifests.
- id: crdfix
  name: crdfix
  description: Repair CustomResourceDefinitions in place
  language: rust
  entry: crdfix --lenient --in-place
  types_or: [yaml, json]
  require_serial: true
- id: crdfix-check
  name: crdfix --check
  description: Fail if a CustomResourceDefinition needs a repair
  language: rust
  entry: crdfix --lenient --check
  types_or: [yaml, json]
  require_serial: true
