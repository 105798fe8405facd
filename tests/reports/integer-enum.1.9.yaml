# Once converted, this is accepted by 1.9, which then finds no whole number in an enum.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: winches.example.com
spec:
  group: example.com
  names: {kind: Winch, plural: winches}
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
              lines: {type: integer, enum: [0, 2, 4]}
              ratio: {type: number, enum: [1, 1.5]}
              speed: {x-kubernetes-int-or-string: true, enum: [3, fast]}
