# Before 1.20 a create refuses the repeated controller too.
# crdfix --target 1.34
# crdfix --target 1.18 --only object-metadata
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
  uid: 0b6f3c1e-5d0a-4c57-9a43-0d2f6a7e8c11
  finalizers:
  - example.com/tidy
  - example.com/tidy
  ownerReferences:
  - {apiVersion: v1, kind: Namespace, name: sky, uid: a1, controller: true}
  - {apiVersion: v1, kind: Namespace, name: sky, uid: a1, controller: true}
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
          height:
            type: integer
            x-kubernetes-validations:
            - rule: self > 0
              message: must be in the air
            - rule: self > 0
