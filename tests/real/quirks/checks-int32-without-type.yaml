# Without a type, the format `int32` refuses even a small integer.
symptom: refused
schema: {x-kubernetes-preserve-unknown-fields: true, format: int32}
spec: 8
