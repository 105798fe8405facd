# A field of two types loses its type, and the `oneOf` that could then match twice becomes `anyOf`.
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
            type: object
            oneOf:
            - required:
              - a
              properties:
                a:
                  type: string
                  minLength: 1
            - required:
              - a
              properties:
                a:
                  type: boolean
