# The format `cidr` is not checked.
symptom: stored whole
schema: {type: string, format: cidr}
spec: red
