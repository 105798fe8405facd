# Words are quoted before a reference copies them, also in a schema that a repair brings to light.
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
      OpenAPIV3Schema:
        type: object
        properties:
          light: {type: string, enum: [on]}
          lamp: {$ref: '#/properties/light'}
