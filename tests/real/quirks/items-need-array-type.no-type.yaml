# An object with the key `items` is taken for a Swagger schema, which needs a type.
symptom: refused
schema: {type: object, properties: {items: {type: string}}}
spec: {items: few}
