# crdfix --target 1.34
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grids.example.com}
spec:
  group: example.com
  names: {kind: Grid, plural: grids}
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
            x-kubernetes-validations: [{rule: 'true'}]
            properties:
              rows:
                type: array
                items: {x-kubernetes-preserve-unknown-fields: true}
                properties:
                  port: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
