# Resources that relied on a default still pass without it.
# crdfix --target 1.15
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
            required:
            - by
            - at
            properties:
              by:
                type: string
                default: a
              at:
                type: string
            oneOf:
            - required:
              - by
              properties:
                by:
                  enum:
                  - a
            - properties:
                by:
                  enum:
                  - b
