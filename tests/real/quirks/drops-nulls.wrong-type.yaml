# A null in a field that is not nullable is dropped, where other releases refuse it.
symptom: stored as
schema: {type: object, properties: {colour: {type: string}}}
spec: {colour: null}
