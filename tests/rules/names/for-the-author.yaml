# The group, the plural and the kind are the API itself.
# crdfix --target 1.18
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: Kites.example
spec:
  group: example
  names: {kind: K, plural: Kites}
  scope: Global
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
