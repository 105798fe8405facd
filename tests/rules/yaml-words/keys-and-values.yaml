# Bare words that Kubernetes reads as booleans.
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
          point:
            type: object
            required: [x, y]
            properties:
              x: {type: integer}
              y: {type: integer}
          light:
            type: string
            enum: [on, off, blink]
            default: off
