# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.15 1.16 1.17 1.18 1.20 1.21 1.22 1.23 1.24 1.25 1.29 1.30 1.31 1.32 1.33 1.34 1.35 1.36 1.37
answers:
  array-type-needs-items.yaml 60c76fc8:
    '1.9': stored whole
    '1.15':
      refused:
      - spec: items in spec is required
    '1.16':
      refused:
      - items: Required value
    1.17..1.37: stored whole
  branches-share-a-format.gained.yaml b1bb8b1c:
    '1.9':
      refused:
      - must validate at least one schema (anyOf)
      - spec: 'spec in body must be of type date-time: "red"'
    '1.15':
      refused:
      - spec: '"spec" must validate at least one schema (anyOf)'
      - spec: 'spec in body must be of type date-time: "red"'
    1.16..1.37: stored whole
  branches-share-a-format.lost.yaml 522f54cd:
    1.9..1.15: stored whole
    1.16..1.37:
      refused:
      - spec: '"spec" must validate at least one schema (anyOf)'
      - spec: 'Invalid value: "red": spec in body must be of type date-time: "red"'
  checks-int32-without-type.yaml 26a24afd:
    1.9..1.15:
      refused:
      - spec: 'spec in body must be of type int32: "int64"'
    '1.16':
      refused:
      - spec: 'Invalid value: "int64": spec in body must be of type int32: "int64"'
    1.17..1.37: stored whole
  drops-nulls.junctor.yaml 8141904b:
    '1.9':
      refused:
      - must validate one and only one schema (oneOf)
    1.15..1.18:
      refused:
      - spec: '"spec" must validate one and only one schema (oneOf). Found 2 valid alternatives'
    1.20..1.37:
      stored as:
        spec:
          right: red
  drops-nulls.required.yaml cb9a6868:
    1.9..1.18: stored whole
    1.20..1.37:
      refused:
      - spec.value: Required value
  drops-nulls.stored.yaml cb71d7da:
    1.9..1.18: stored whole
    1.20..1.37:
      stored as:
        spec: {}
  drops-nulls.wrong-type.yaml 21c03e1b:
    1.9..1.15:
      refused:
      - spec.colour: 'spec.colour in body must be of type string: "null"'
    1.16..1.18:
      refused:
      - spec.colour: 'Invalid value: "null": spec.colour in body must be of type string: "null"'
    1.20..1.37:
      stored as:
        spec: {}
  ignores-cidr-format.yaml 29ac1fa6:
    1.9..1.15: stored whole
    1.16..1.37:
      refused:
      - spec: 'Invalid value: "red": spec in body must be of type cidr: "red"'
  ignores-duplicates-in-status.yaml 4b857cb3:
    1.9..1.25: stored whole
    1.29..1.37:
      refused:
      - status[1]: 'Duplicate value: "red"'
  ignores-duplicates.yaml aa4960c7:
    1.9..1.17: stored whole
    1.18..1.37:
      refused:
      - spec[1]: 'Duplicate value: "red"'
  items-need-array-type.no-type.yaml 13205dc7:
    '1.9': stored whole
    '1.15':
      refused:
      - spec: type in spec is required
    1.16..1.37: stored whole
  items-need-array-type.other-type.yaml 6d1790dd:
    '1.9': stored whole
    '1.15':
      refused:
      - spec: spec in body must be of type array
    1.16..1.37: stored whole
  lists-pass-as-formatted-strings.yaml c4f529e9:
    1.9..1.37: stored whole
  lists-pass-as-formatted-strings.yaml c4f529e9 contrast:
    1.9..1.15:
      refused:
      - spec: 'spec in body must be of type string: "array"'
    1.16..1.37:
      refused:
      - spec: 'Invalid value: "array": spec in body must be of type string: "array"'
