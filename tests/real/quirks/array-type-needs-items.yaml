# An object with `type: array` is taken for a Swagger schema, which needs the key `items`.
symptom: refused
schema: {type: object, properties: {type: {type: string}}}
spec: {type: array}
