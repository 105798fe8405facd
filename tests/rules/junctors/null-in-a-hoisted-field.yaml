# Null still passes a field that leaves the branches.
# crdfix --target 1.22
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
          anyOf:
          - type: object
            required:
            - a
            properties:
              a:
                allOf:
                - type: integer
          - type: object
            maxProperties: 0
