# Only a list of scalars becomes a set, and only from 1.18.
# crdfix --target 1.34
# crdfix --target 1.17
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
          words:
            type: array
            uniqueItems: true # no word twice
            items: {type: string}
          points:
            type: array
            uniqueItems: true
            items: {type: object}
