# Each whole number becomes a branch with equal bounds; 1.10 needs none.
# crdfix --target 1.9 --bounds keep
# crdfix --target 1.10
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: integer
          enum:
          - 4
          - 6
