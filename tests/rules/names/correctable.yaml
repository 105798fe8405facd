# The name follows from the plural and the group, and aliases are lower case.
# crdfix --target 1.34
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kite.example.com
spec:
  group: example.com
  names:
    kind: Kite
    listKind: Kite
    plural: kites
    shortNames: [KT, "k t"]
  scope: cluster
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
