# A set may hold an item twice, if it is written through the status subresource.
symptom: stored whole
schema: {type: array, x-kubernetes-list-type: set, items: {type: string}}
status: [red, red]
