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
# The same two with the crdfix in PATH, so that nothing is compiled.
- id: crdfix-system
  name: crdfix
  description: Repair CustomResourceDefinitions in place, with the crdfix in PATH
  language: system
  entry: crdfix --lenient --in-place
  types_or: [yaml, json]
  require_serial: true
- id: crdfix-check-system
  name: crdfix --check
  description: Fail if a CustomResourceDefinition needs a repair, with the crdfix in PATH
  language: system
  entry: crdfix --lenient --check
  types_or: [yaml, json]
  require_serial: true
