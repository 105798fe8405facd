# Bounds are found at every position and never in data; from 1.20 they stay.
# crdfix --only integer-bounds
# crdfix --target 1.20
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            example:
              maximum: 1
            default:
              maximum: 1
            properties:
              maximum:
                type: integer
                enum:
                - 1
                minimum: 1
                anyOf:
                - not:
                    multipleOf: 1
                - {}
              list:
                type: array
                maxItems: 1
                items:
                  type: object
                  additionalProperties:
                    type: number
                    maximum: 1
