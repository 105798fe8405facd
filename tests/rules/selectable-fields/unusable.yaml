# Selectors that cannot work go, and so does a list that is left empty.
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
    selectableFields:
    - jsonPath: .colour
    - jsonPath: .colour
    - jsonPath: .metadata.name
    schema:
      openAPIV3Schema:
        type: object
        properties:
          colour: {type: string}
  - name: v2
    served: true
    storage: false
    selectableFields:
    - jsonPath: .colour
    - jsonPath: .size
    schema:
      openAPIV3Schema:
        type: object
