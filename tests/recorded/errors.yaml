# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.21 1.34
answers:
  a CRD of 1.75 MiB:
    1.9..1.34:
      rejected:
      - 'HTTP 500: etcdserver: request is too large'
  a CRD of 3 MiB:
    '1.9':
      rejected:
      - 'HTTP 500: rpc error: code = ResourceExhausted desc = grpc: received message larger than max …'
    1.21..1.34:
      rejected:
      - 'HTTP 413: Request entity too large: limit is 3145728'
  a CRD with an annotation of 256 KiB:
    '1.9':
      rejected:
      - metadata.annotations: 'Too long: must have at most 262144 characters'
    '1.21':
      rejected:
      - metadata.annotations: 'Too long: must have at most 262144 bytes'
    '1.34':
      rejected:
      - metadata.annotations: 'Too long: may not be more than 262144 bytes'
  a member of an enum of integers:
    '1.9':
      rejected:
      - spec: spec in body should be one of [4 6]
    1.21..1.34: accepted
  an object in a free-form object:
    1.9..1.21: accepted
    '1.34':
      rejected:
      - 'HTTP 400: Probe2 in version "v1" cannot be handled as a Probe2: strict decoding error: unknown field "spec.options.log.level"'
