# A version without a schema gets one that keeps everything.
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
  - name: v2
    served: true
    storage: false
    schema: {openAPIV3Schema: {type: object}}
