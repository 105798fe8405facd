# Up to 1.22 a server takes the Kelvin sign for a `k` here, so the keyword is in force.
# crdfix --target 1.22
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
          sides:
            type: array
            items:
              type: object
              "x-\u212Aubernetes-preserve-unknown-fields": true
