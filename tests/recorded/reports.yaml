# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.21 1.22 1.34
answers:
  beta-keeps-undeclared-data.invalid.yaml e92bc372 ink-number:
    '1.22':
      refused:
      - spec.inks.colour: 'Invalid value: "integer": spec.inks.colour in body must be of type string: "integer"'
  beta-keeps-undeclared-data.invalid.yaml e92bc372 none:
    '1.22':
      refused:
      - spec.copies: 'Invalid value: 0: spec.copies in body should be greater than or equal to 1'
  beta-keeps-undeclared-data.valid.yaml 70815abd extras:
    '1.22': stored whole
  beta-keeps-undeclared-data.valid.yaml 70815abd labelled:
    '1.22': stored whole
  cel-curly-quote.invalid.yaml 5655e2b6 unnamed:
    '1.34':
      refused:
      - spec: 'Invalid value: "object": the ”sender” must be named'
  cel-curly-quote.valid.yaml 5b633efb named:
    '1.34': stored whole
  cel-curly-quote.valid.yaml 5b633efb quote:
    '1.34': stored whole
  integer-enum.invalid.yaml 861ece44 between:
    '1.9':
      refused:
      - must validate at least one schema (anyOf)
      - spec.lines: spec.lines in body should be less than or equal to 0
  integer-enum.invalid.yaml 861ece44 ratio:
    '1.9':
      refused:
      - must validate at least one schema (anyOf)
      - spec.ratio: spec.ratio in body should be one of [1.5]
  integer-enum.invalid.yaml 861ece44 speed:
    '1.9':
      refused:
      - must validate all the schemas (allOf)
      - must validate at least one schema (anyOf)
      - spec.speed: spec.speed in body should be less than or equal to 3
  integer-enum.invalid.yaml 861ece44 word:
    '1.9':
      refused:
      - must validate all the schemas (allOf)
      - must validate at least one schema (anyOf)
      - spec.speed: 'spec.speed in body must be of type number: "string"'
  integer-enum.valid.yaml f1092ca2 others:
    '1.9': stored whole
  integer-enum.valid.yaml f1092ca2 whole:
    '1.9': stored whole
  optional-as-null-branch.invalid.yaml db65b6a4 missing:
    '1.34':
      refused:
      - spec.holder: Required value
  optional-as-null-branch.invalid.yaml db65b6a4 negative:
    '1.34':
      refused:
      - spec.stops[0].minutes: 'Invalid value: -1: spec.stops[0].minutes in body should be greater than or equal to 0'
  optional-as-null-branch.invalid.yaml db65b6a4 number:
    '1.34':
      refused:
      - spec.holder: 'Invalid value: "integer": spec.holder in body must be of type string: "integer"'
  optional-as-null-branch.invalid.yaml db65b6a4 short:
    '1.34':
      refused:
      - spec.holder: 'Invalid value: "a": spec.holder in body should be at least 2 chars long'
  optional-as-null-branch.valid.yaml 1b501211 full:
    '1.34': stored whole
  optional-as-null-branch.valid.yaml 1b501211 nulls:
    '1.34': stored whole
  optional-enum-branches.invalid.yaml 2cb0c64f number:
    '1.34':
      refused:
      - spec.heat: '"spec.heat" must validate one and only one schema (oneOf). Found none valid'
      - spec.heat: 'Invalid value: "integer": spec.heat in body must be of type string: "integer"'
      - spec.heat: 'Unsupported value: 2: supported values: "low", "medium"'
  optional-enum-branches.invalid.yaml 2cb0c64f other:
    '1.34':
      refused:
      - spec.heat: '"spec.heat" must validate one and only one schema (oneOf). Found none valid'
      - spec.heat: 'Unsupported value: "scalding": supported values: "low", "medium"'
  optional-enum-branches.valid.yaml 39603663 first:
    '1.34': stored whole
  optional-enum-branches.valid.yaml 39603663 second:
    '1.34': stored whole
  optional-enum-branches.valid.yaml 39603663 unset:
    '1.34': stored whole
  ref-chain.invalid.yaml 618ad977 invalid-1:
    '1.34':
      refused:
      - spec.port: 'Invalid value: 2000: spec.port in body should be less than or equal to 1023'
  ref-chain.valid.yaml d746a739 valid-1:
    '1.34': stored whole
  selectable-fields-shared.invalid.yaml 5f93432e wordy:
    '1.34':
      refused:
      - spec.height: 'Invalid value: "string": spec.height in body must be of type integer: "string"'
  selectable-fields-shared.valid.yaml 20fbda00 tall:
    '1.34': stored whole
  tagged-union.invalid.yaml abd53b9f bad-time:
    '1.34':
      refused:
      - spec.trigger: '"spec.trigger" must validate one and only one schema (oneOf). Found none valid'
      - spec.trigger.value: 'Invalid value: "noon": spec.trigger.value in body should match ''^[0-2][0-9]:[0-5][0-9]$'''
  tagged-union.invalid.yaml abd53b9f crossed:
    '1.34':
      refused:
      - spec.trigger: 'Invalid value: "object": must match one of the forms that this field allows'
  tagged-union.invalid.yaml abd53b9f unknown-tag:
    '1.34':
      refused:
      - 'Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation'
      - spec.trigger: '"spec.trigger" must validate one and only one schema (oneOf). Found none valid'
      - spec.trigger.by: 'Unsupported value: "moon": supported values: "clock"'
  tagged-union.invalid.yaml abd53b9f zero:
    '1.34':
      refused:
      - 'Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation'
      - spec.trigger: '"spec.trigger" must validate one and only one schema (oneOf). Found none valid'
      - spec.trigger.by: 'Unsupported value: "countdown": supported values: "clock"'
  tagged-union.valid.yaml cb475bea clock:
    '1.34': stored whole
  tagged-union.valid.yaml cb475bea countdown:
    '1.34': stored whole
  versions-prune-each-other.invalid.yaml 8e10670d closed-in-v1:
    '1.22':
      refused:
      - spec.clip: 'Invalid value: 0: spec.clip in body should have at most 0 properties'
  versions-prune-each-other.invalid.yaml 8e10670d neither-int-nor-string:
    '1.22':
      refused:
      - spec.brake: '"spec.brake" must validate at least one schema (anyOf)'
      - spec.brake: 'Invalid value: "boolean": spec.brake in body must be of type integer: "boolean"'
  versions-prune-each-other.invalid.yaml 8e10670d object-in-v1:
    '1.22':
      refused:
      - spec.handle: 'Invalid value: "object": spec.handle in body must be of type string: "object"'
  versions-prune-each-other.valid.yaml b37fa997 as-declared:
    '1.22': stored whole
  versions-prune-each-other.valid.yaml b37fa997 lists-and-maps-swapped:
    '1.22': stored whole
  versions-prune-each-other.valid.yaml b37fa997 objects-for-scalars:
    '1.22': stored whole
  yaml-boolean-words.invalid.yaml 571c7d01 boolean:
    '1.21':
      refused:
      - spec.lamp: 'Invalid value: "boolean": spec.lamp in body must be of type string: "boolean"'
      - spec.lamp: 'Unsupported value: true: supported values: "on", "off", "blink"'
  yaml-boolean-words.invalid.yaml 571c7d01 flat:
    '1.21':
      refused:
      - spec.y: Required value
  yaml-boolean-words.invalid.yaml 571c7d01 spelled:
    '1.21':
      refused:
      - spec.lamp: 'Unsupported value: "false": supported values: "on", "off", "blink"'
  yaml-boolean-words.valid.yaml 0631f75b dark:
    '1.21': stored whole
  yaml-boolean-words.valid.yaml 0631f75b lit:
    '1.21': stored whole
