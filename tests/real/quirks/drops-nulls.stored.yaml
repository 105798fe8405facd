# The null of a field without a type is dropped, where other releases store it.
symptom: stored as
schema: {type: object, properties: {value: {x-kubernetes-preserve-unknown-fields: true}}}
spec: {value: null}
