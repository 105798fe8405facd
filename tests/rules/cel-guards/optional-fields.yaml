# Only the first rule is a hazard: the others have a guard, a default or a required field.
# crdfix --check
# crdfix --fix cel-guards
# crdfix --check --fix all --quiet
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
          spec:
            type: object
            required: [name]
            properties:
              name: {type: string}
              size: {type: integer}
              tail: {type: integer}
              knots: {type: integer, default: 1}
            x-kubernetes-validations:
            - rule: self.size != 13
            - rule: "!has(self.tail) || self.tail > 0"
            - rule: self.knots > 0 && self.name != ''
            - rule: self.size > 0 || self.knots > 1
            - rule: self.knots != 1 || self.size > 2
