# What real servers answered. `tests/real/run record` writes this file.
servers: 1.9 1.21 1.22 1.25 1.29 1.30 1.34 1.36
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
  cel-cost-presence-tests-in-list.invalid.yaml cff8a910 both:
    '1.25':
      refused:
      - spec.jars[0].from: '"spec.jars[0].from" must not validate the schema (not)'
      - spec.jars[0].from: '"spec.jars[0].from" must validate all the schemas (allOf)'
      - spec.jars[0].from: '"spec.jars[0].from" must validate all the schemas (allOf). None validated'
      - spec.jars[0].from: '"spec.jars[0].from" must validate at least one schema (anyOf)'
  cel-cost-presence-tests-in-list.valid.yaml ec7e26a5 gift:
    '1.25': stored whole
  cel-cost-presence-tests-in-list.valid.yaml ec7e26a5 shop:
    '1.25': stored whole
  cel-curly-quote.invalid.yaml 5655e2b6 unnamed:
    '1.34':
      refused:
      - spec: 'Invalid value: "object": the ”sender” must be named'
  cel-curly-quote.valid.yaml 5b633efb named:
    '1.34': stored whole
  cel-curly-quote.valid.yaml 5b633efb quote:
    '1.34': stored whole
  cel-is-ip-whole-rule.invalid.yaml c2cf2b10 word:
    '1.30':
      refused:
      - spec.address: '"spec.address" must validate all the schemas (allOf). None validated'
      - spec.address: '"spec.address" must validate at least one schema (anyOf)'
      - spec.address: 'Invalid value: "lighthouse": spec.address in body must be of type ipv4: "lighthouse"'
  cel-is-ip-whole-rule.valid.yaml 3b82be92 four:
    '1.30': stored whole
  cel-is-ip-whole-rule.valid.yaml 3b82be92 six:
    '1.30': stored whole
  cel-rule-twice.invalid.yaml 2b42df73 shallow:
    '1.34':
      refused:
      - spec.depth: 'Invalid value: "integer": dry, or at least 40'
  cel-rule-twice.valid.yaml 1bd0d4c9 deep:
    '1.34': stored whole
  cel-rule-twice.valid.yaml 1bd0d4c9 dry:
    '1.34': stored whole
  const-branches.invalid.yaml 9734a92f invalid-1:
    '1.34':
      refused:
      - spec: '"spec" must validate one and only one schema (oneOf). Found none valid'
      - spec.kind: 'Unsupported value: "tape": supported values: "disk"'
  const-branches.valid.yaml 556b07c5 valid-1:
    '1.34': stored whole
  dependency-false.invalid.yaml ce992b9d invalid-1:
    '1.34':
      refused:
      - spec: '"spec" must not validate the schema (not)'
      - spec: '"spec" must validate at least one schema (anyOf)'
  dependency-false.valid.yaml ec1b8778 valid-1:
    '1.34': stored whole
  dict-any.invalid.yaml 349e06bd invalid-1:
    '1.34':
      refused:
      - spec.replicas: 'Invalid value: 0: spec.replicas in body should be greater than 0'
  dict-any.valid.yaml a91576c4 valid-1:
    '1.34': stored whole
  dynamic-ref.invalid.yaml be937381 invalid-1:
    '1.34':
      refused:
      - spec.names[0]: 'Invalid value: "integer": spec.names[0] in body must be of type string: "integer"'
  dynamic-ref.valid.yaml 6038b390 valid-1:
    '1.34': stored whole
  enum-null.invalid.yaml 43c231ad invalid-1:
    '1.34':
      refused:
      - spec.mode: '"spec.mode" must validate all the schemas (allOf). None validated'
      - spec.mode: 'Unsupported value: "slow": supported values: "fast"'
  enum-null.valid.yaml 52d48f1b valid-1:
    '1.34':
      stored as:
        spec:
          cache: lru
          mode: null
  enum-null.valid.yaml 52d48f1b valid-2:
    '1.34': stored whole
  hazard-cel-missing-has-guard.invalid.yaml 35c0ca0a closed:
    '1.34':
      refused:
      - spec: 'Invalid value: "object": never say closed'
  hazard-cel-missing-has-guard.valid.yaml 64850535 blank:
    '1.34': stored whole
  hazard-cel-missing-has-guard.valid.yaml 64850535 words:
    '1.34': stored whole
  hazard-enum-on-array.invalid.yaml e4faf286 weed:
    '1.34':
      refused:
      - spec.flowers[0]: 'Unsupported value: "nettle": supported values: "rose", "tulip", "aster"'
  hazard-enum-on-array.valid.yaml 5ecca6ec two:
    '1.34': stored whole
  hazard-free-form-object-pruned.invalid.yaml d5479d26 number:
    '1.22':
      refused:
      - spec.scribbles: 'Invalid value: "integer": spec.scribbles in body must be of type object: "integer"'
  hazard-free-form-object-pruned.valid.yaml 572c4a27 full:
    '1.22': stored whole
  hazard-nullable-false-drift.invalid.yaml a492dab1 word:
    '1.34':
      refused:
      - spec.legs: 'Invalid value: "string": spec.legs in body must be of type integer: "string"'
  hazard-nullable-false-drift.valid.yaml b75ef62d three:
    '1.34': stored whole
  hazard-template-metadata-pruned.invalid.yaml 0baa1024 number:
    '1.34':
      refused:
      - spec.template.metadata: 'Invalid value: "integer": spec.template.metadata in body must be of type object: "integer"'
  hazard-template-metadata-pruned.valid.yaml 8307ddec labelled:
    '1.34': stored whole
  int32-format-wide-bound.invalid.yaml 7dd6de4b over:
    '1.36':
      refused:
      - spec.number: 'Invalid value: 4294967296: spec.number in body should be less than or equal to 4294967295'
  int32-format-wide-bound.valid.yaml 082cdf15 high:
    '1.36': stored whole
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
  key-twice-equal.invalid.yaml 81e43572 number:
    '1.29':
      refused:
      - spec.frame: 'Invalid value: "integer": spec.frame in body must be of type string: "integer"'
  key-twice-equal.valid.yaml 8bf08478 ok:
    '1.29': stored whole
  mixed-union.invalid.yaml 7f7f9321 invalid-1:
    '1.34':
      refused:
      - spec.price: '"spec.price" must validate at least one schema (anyOf)'
      - spec.price: 'Invalid value: "free": spec.price in body should match ''^[+-]?0*\d*\.?\d*$'''
  mixed-union.invalid.yaml 7f7f9321 invalid-2:
    '1.34':
      refused:
      - spec.probe: '"spec.probe" must validate one and only one schema (oneOf). Found none valid'
      - spec.probe: 'Unsupported value: "Nonne": supported values: "None"'
  mixed-union.valid.yaml 42033938 valid-1:
    '1.34': stored whole
  mixed-union.valid.yaml 42033938 valid-2:
    '1.34': stored whole
  open-tuple.invalid.yaml 0b681622 invalid-1:
    '1.34':
      refused:
      - spec.command: '"spec.command" must validate at least one schema (anyOf)'
      - spec.command: 'Too many: 1: must have at most 0 items'
  open-tuple.valid.yaml 54a1fedc valid-1:
    '1.34': stored whole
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
  ref-chain.valid.yaml ca871d96 valid-1:
    '1.34':
      stored as:
        spec:
          port: 22
          server:
            id: 1
            name: a
  ref-false.invalid.yaml 5d3699df invalid-1:
    '1.34':
      refused:
      - spec.legacy: '"spec.legacy" must not validate the schema (not)'
  ref-false.valid.yaml a11355c6 valid-1:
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
  then-nested.invalid.yaml 814a20e3 invalid-1:
    '1.34':
      refused:
      - spec: '"spec" must validate at least one schema (anyOf)'
      - spec.config.bucket: '"spec.config.bucket" must not validate the schema (not)'
  then-nested.valid.yaml f7edb909 valid-1:
    '1.34': stored whole
  then-nested.valid.yaml f7edb909 valid-2:
    '1.34': stored whole
  typebox-record.invalid.yaml a8209dab invalid-1:
    '1.34':
      refused:
      - spec.limits.cpu: 'Invalid value: "string": spec.limits.cpu in body must be of type integer: "string"'
  typebox-record.valid.yaml e88221da valid-1:
    '1.34': stored whole
  untyped-format.invalid.yaml b4a0cdcf invalid-1:
    '1.34':
      refused:
      - spec.when: Required value
  untyped-format.valid.yaml 827cf61e valid-1:
    '1.34': stored whole
  untyped-format.valid.yaml 827cf61e valid-2:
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
