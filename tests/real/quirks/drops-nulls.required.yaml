# The dropped null of a required field is missed, where other releases store it.
symptom: Required value
schema: {type: object, required: [value], properties: {value: {x-kubernetes-preserve-unknown-fields: true}}}
spec: {value: null}
