# A warning of two lines, and one on a version that is not deprecated.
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
    deprecated: true
    deprecationWarning: "Use v2.\nIt has more.\n"
    schema: {openAPIV3Schema: {type: object}}
  - name: v2
    served: true
    storage: false
    deprecationWarning: Use v3.
    schema: {openAPIV3Schema: {type: object}}
