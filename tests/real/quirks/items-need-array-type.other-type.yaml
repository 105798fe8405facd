# An object with the key `items` is taken for a Swagger schema, whose type must be `array`.
symptom: refused
schema: {type: object, properties: {items: {type: string}, type: {type: string}}}
spec: {items: few, type: box}
