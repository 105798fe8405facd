# A branch with a list of anything kept whatever its items held.
# crdfix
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
            anyOf:
            - type: array
              items:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      b:
                        type: string
            - type: array
