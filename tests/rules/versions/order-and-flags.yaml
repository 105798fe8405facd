# The version that `spec.version` names comes first; before 1.11 only the stored one stays.
# crdfix --target 1.15
# crdfix --target 1.10
# crdfix --target 1.10 --allow looser,stricter,lossy
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  versions:
  - {name: v2, served: true}
  - {name: v1, served: true, storage: true}
