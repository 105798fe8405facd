# Names and the choice of storage among several versions.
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
  - {name: v1.0, served: true, storage: true}
  - {name: v2, served: true, storage: true}
  - {name: v2, served: true, storage: false}
