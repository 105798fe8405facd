# Values get the types that a server can decode.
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
        type: object
        properties:
          count:
            type: integer
            required: true
            exclusiveMaximum: 10
            multipleOf: "2"
          name:
            type: string
            required: true
            description: 1.10
          anything: true
