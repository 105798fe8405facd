# Before 1.15 there is one schema, with the checks that the versions share.
# crdfix --target 1.14 --bounds keep --allow looser,stricter,lossy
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
    schema:
      openAPIV3Schema:
        properties:
          size: {type: integer, minimum: 1}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        properties:
          size: {type: integer, minimum: 2}
