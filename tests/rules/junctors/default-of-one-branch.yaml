# The default of one branch is not filled in for the others.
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
            type: object
            anyOf:
            - required:
              - a
              properties:
                a:
                  type: string
                c:
                  type: integer
                  default: 1
            - required:
              - b
