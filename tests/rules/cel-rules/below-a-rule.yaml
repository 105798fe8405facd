# Below another rule, a node has the type that the one above gives it. The second CRD has no rule above.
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
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - rule: has(self.template)
        properties:
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 63
                x-kubernetes-validations:
                - rule: self.split('.').all(part, part.size() < 20)
          free:
            x-kubernetes-preserve-unknown-fields: true
            properties:
              count:
                type: integer
                x-kubernetes-validations:
                - rule: self > 5
          template:
            type: object
            x-kubernetes-embedded-resource: true
            properties:
              metadata:
                type: object
                properties:
                  namespace: {type: string}
                x-kubernetes-validations:
                - rule: has(self.__namespace__)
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
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 63
                x-kubernetes-validations:
                - rule: self.split('.').all(part, part.size() < 20)
          free:
            x-kubernetes-preserve-unknown-fields: true
            properties:
              count:
                type: integer
                x-kubernetes-validations:
                - rule: self > 5
