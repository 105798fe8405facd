# On every release, these fields refuse every whole number.
# crdfix --target 1.34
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
          count: {type: integer, format: int64, maximum: 9223372036854775807}
          weight: {type: number, maximum: 1.0e+19}
          halves: {type: integer, multipleOf: 0.5}
          price: {type: number, multipleOf: 0.01}
          branch: {type: integer, default: 1, allOf: [{maximum: 9223372036854775807}]}
          heavy: {type: number, allOf: [{maximum: 1.0e+19}]}
