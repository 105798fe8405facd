# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.21 1.34 1.37
answers:
  1 as an int32 under a maximum of 2^32-1:
    1.9..1.34: accepted
    '1.37':
      rejected:
      - 'Invalid value: "": Maximum boundary value must be of type integer with format int32 in spec'
  1 under a maximum of 2^63-1:
    '1.9': accepted
    1.21..1.34:
      rejected:
      - spec: 'Invalid value: 1: spec in body should be less than or equal to -9223372036854775808'
    '1.37':
      rejected:
      - 'Invalid value: "": Maximum boundary value must be of type integer (default format) in spec'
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
