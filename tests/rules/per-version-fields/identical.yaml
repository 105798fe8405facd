# What all versions of v1beta1 agree on stands at the top.
# crdfix --target 1.15
apiVersion: apiextensions.k8s.io/v1beta1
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
    subresources: {status: {}}
  - name: v2
    served: true
    storage: false
    subresources: {status: {}}
