# A type is written where it is implied or needed; otherwise any value is kept.
# crdfix --target 1.34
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
        properties:
          anything:
            description: Any value.
          mode:
            enum: [fast, safe]
          tags:
            x-kubernetes-list-type: set
            items: {type: string}
          list:
            type: array
          port:
            x-kubernetes-int-or-string: true
            x-kubernetes-preserve-unknown-fields: true
