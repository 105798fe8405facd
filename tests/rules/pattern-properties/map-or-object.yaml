# A closed object becomes a map; any other keeps its fields unchecked.
# crdfix --target 1.34
# crdfix --target 1.21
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
          headers:
            type: object
            maxProperties: 8
            patternProperties:
              ^x-: {type: string}
            additionalProperties: false
          open:
            type: object
            properties:
              name: {type: string}
            patternProperties:
              ^x-: {type: string}
