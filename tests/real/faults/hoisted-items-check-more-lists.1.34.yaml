# A server lets any list pass the first branch. Hoisting `items` ends that, and is not labelled `stricter`.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: tides.example.com}
spec:
  group: example.com
  names: {kind: Tide, plural: tides}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        when:
          anyOf:
          - {type: string, format: date-time}
          - {type: array, items: {type: integer}}
---
apiVersion: example.com/v1
kind: Tide
when: [soon]
