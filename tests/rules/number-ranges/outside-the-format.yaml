# From 1.36, each of these fields but the last refuses every value. Older releases mind only `huge`.
# crdfix --target 1.35
# crdfix --target 1.36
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
          wide: {type: integer, format: int32, minimum: 0, maximum: 4294967295}
          fraction: {type: integer, minimum: -1.5, maximum: 9.5}
          huge: {type: number, format: float, maximum: 1.0e+39}
          bottom: {type: integer, minimum: -1.0e+19}
          fits: {type: integer, format: int32, maximum: 2147483647}
