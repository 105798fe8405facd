# A junctor does not see the dropped null.
symptom: stored as
schema:
  type: object
  properties: {left: {x-kubernetes-preserve-unknown-fields: true}, right: {type: string}}
  oneOf: [{required: [left]}, {required: [right]}]
spec: {left: null, right: red}
