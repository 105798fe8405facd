# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.21 1.34 1.37
answers:
  1 as an int32 under a maximum of 2^32-1:
    1.9..1.34: accepted
    '1.37':
      rejected:
      - spec: Maximum boundary value must be of type integer with format int32 in spec
  1 under a maximum of 2^63-1:
    '1.9': accepted
    1.21..1.34:
      rejected:
      - spec: 'Invalid value: 1: spec in body should be less than or equal to -9223372036854775808'
    '1.37':
      rejected:
      - spec: Maximum boundary value must be of type integer (default format) in spec
  a CRD of 1.75 MiB:
    1.9..1.37:
      rejected:
      - 'HTTP 500: etcdserver: request is too large'
  a CRD of 3 MiB:
    '1.9':
      rejected:
      - 'HTTP 500: rpc error: code = ResourceExhausted desc = grpc: received message larger than max …'
    1.21..1.37:
      rejected:
      - 'HTTP 413: Request entity too large: limit is 3145728'
  a CRD with an annotation of 256 KiB:
    '1.9':
      rejected:
      - metadata.annotations: 'Too long: must have at most 262144 characters'
    '1.21':
      rejected:
      - metadata.annotations: 'Too long: must have at most 262144 bytes'
    1.34..1.37:
      rejected:
      - metadata.annotations: 'Too long: may not be more than 262144 bytes'
  a list under an enum of strings:
    '1.9':
      rejected:
      - spec: spec in body should be one of [a]
    '1.21':
      rejected:
      - spec: 'Unsupported value: []interface {}{"a"}: supported values: "a"'
    1.34..1.37:
      rejected:
      - spec: 'Unsupported value: ["a"]: supported values: "a"'
  a member of an enum of integers:
    '1.9':
      rejected:
      - spec: spec in body should be one of [4 6]
    1.21..1.37: accepted
  an object in a free-form object:
    1.9..1.21: accepted
    1.34..1.37:
      rejected:
      - 'HTTP 400: Probe2 in version "v1" cannot be handled as a Probe2: strict decoding error: unknown field "spec.options.log.level"'
  an update of the kind:
    1.21..1.37:
      rejected:
      - spec.names.kind: 'Invalid value: "Other": field is immutable'
  an update of the scope:
    1.21..1.37:
      rejected:
      - spec.scope: 'Invalid value: "Cluster": field is immutable'
  an update with a default and no pruning:
    '1.21':
      rejected:
      - spec.preserveUnknownFields: 'Invalid value: true: cannot set to true, set x-preserve-unknown-fields to true in spec.versions[*].schema instead'
      - spec.preserveUnknownFields: 'Invalid value: true: must be false in order to use defaults in the schema'
    1.34..1.37:
      rejected:
      - spec.preserveUnknownFields: 'Invalid value: true: cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead'
      - spec.preserveUnknownFields: 'Invalid value: true: must be false in order to use defaults in the schema'
  an update without the stored version:
    '1.21':
      rejected:
      - status.storedVersions[0]: 'Invalid value: "v1": must appear in spec.versions'
    1.34..1.37:
      rejected:
      - status.storedVersions[0]: 'Invalid value: "v1": missing from spec.versions; v1 was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in v1 and removes v1 from status.storedVersions'
  applying a finalizer twice:
    1.34..1.37:
      rejected:
      - 'HTTP 500: failed to create typed patch object (/probe0s.example.com; apiextensions.k8s.io/v1, Kind=CustomResourceDefinition): .metadata.finalizers: duplicate entries for key [="a.io/b"]'
  applying a uid:
    1.34..1.37:
      rejected:
      - 'HTTP 409: Operation cannot be fulfilled on customresourcedefinitions.apiextensions.k8s.io "probe0s.example.com": uid mismatch: the provided object specified uid a, and no existing object was found'
  applying managedFields:
    1.34..1.37:
      rejected:
      - 'HTTP 400: metadata.managedFields must be nil'
  labels in a template:
    1.9..1.21: accepted
    1.34..1.37:
      rejected:
      - 'HTTP 400: Probe6 in version "v1" cannot be handled as a Probe6: strict decoding error: unknown field "spec.template.metadata.labels"'
  no value for a field that a rule reads:
    1.34..1.37:
      rejected:
      - spec: 'Invalid value: "object": no such key: size evaluating rule: self.size != 13'
