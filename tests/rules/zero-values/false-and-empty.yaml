# A default and a bound of zero are stored.
# crdfix --check
# crdfix --fix zero-values
# crdfix --check --fix all --quiet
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
            nullable: false
            required: []
            properties:
              knots: {type: integer, minimum: 0, exclusiveMinimum: false}
              flies: {type: boolean, default: false}
