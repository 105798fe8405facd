# Null is still refused by a field that one member of `allOf` gives a type.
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
          type: object
          allOf:
          - type: object
            properties:
              a:
                maxLength: 3
          - properties:
              a:
                type: string
