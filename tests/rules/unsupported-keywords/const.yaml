# `const` becomes an `enum`, or goes if stricter repairs are not allowed.
# crdfix --target 1.34
# crdfix --target 1.34 --allow same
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
    schema:
      openAPIV3Schema:
        type: object
        properties:
          mode:
            type: string
            const: fast
