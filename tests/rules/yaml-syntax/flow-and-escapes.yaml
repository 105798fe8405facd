# YAML that other parsers take.
# crdfix --target 1.34
# crdfix --target 1.34 --skip yaml-syntax
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          url: {type: string, pattern: ^https?://}
          home: {type: string, default: "https:\/\/example.com"}
