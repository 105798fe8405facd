# A root junctor does not become a rule where that would break one below. 1.37 knows how long a name can be.
# crdfix --target 1.34
# crdfix --target 1.37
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
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        anyOf: [{required: [a]}, {required: [b]}]
        properties:
          a: {type: string}
          b: {type: string}
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 63
                x-kubernetes-validations:
                - rule: self.split('.').all(part, part.size() < 20)
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sails.example.com
spec:
  group: example.com
  names: {kind: Sail, plural: sails}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        anyOf: [{required: [a]}, {required: [b]}]
        properties:
          a: {type: string}
          b: {type: string}
          free:
            x-kubernetes-preserve-unknown-fields: true
            properties:
              count:
                type: integer
                x-kubernetes-validations:
                - rule: self > 5
