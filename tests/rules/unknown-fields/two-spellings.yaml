# Up to 1.22 a server blends both spellings, so neither can just go. Later ones drop the odd one.
# crdfix --target 1.22..1.23
# crdfix --target 1.23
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
          sides:
            type: array
            items:
              type: object
              Properties: {left: {type: string}}
              properties: {right: {type: string}}
