# An enum of whole lists is meant as it stands.
# crdfix --check
# crdfix --fix misplaced-enums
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
            properties:
              colours:
                type: array
                items: {type: string}
                enum: [red, blue] # for sale
              sides:
                type: object
                additionalProperties: {type: string}
                enum: [matt, shiny]
              pair:
                type: array
                items: {type: string}
                enum: [[left, right]]
