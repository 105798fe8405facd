# The type check of a string with a format lets a list pass.
symptom: stored whole
schema: {type: string, format: date-time}
contrast: {type: string}
spec: [red]
