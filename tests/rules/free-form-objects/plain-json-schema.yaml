# Beside a list of types, free-form objects keep their data unless pruning is asked for.
# crdfix
# crdfix --prune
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
            properties:
              a:
                type:
                - string
                - 'null'
              b:
                type: object
                additionalProperties: true
              c:
                type: object
