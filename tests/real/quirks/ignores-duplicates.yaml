# A set may hold an item twice.
symptom: stored whole
schema: {type: array, x-kubernetes-list-type: set, items: {type: string}}
spec: [red, red]
