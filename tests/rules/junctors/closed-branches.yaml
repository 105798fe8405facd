# Closed branches stay exclusive.
# crdfix --target 1.21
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
            oneOf:
            - type: object
              required:
              - a
              properties:
                a:
                  type: string
              additionalProperties: false
            - type: object
              required:
              - b
              properties:
                b:
                  type: string
              additionalProperties: false
