# A union gives up only the check of the type.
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
            - type: string
              maxLength: 3
            - type: object
              properties:
                a:
                  type: string
