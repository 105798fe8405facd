# Rules become checks on the node while its keywords are free, and then in `allOf`.
# crdfix --target 1.24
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
          count:
            type: integer
            x-kubernetes-validations:
            - rule: self >= 1 # at least one
            - rule: self >= 2
            - rule: self % 2 == 0 # even
            - rule: self != 5
            - rule: self != 7
