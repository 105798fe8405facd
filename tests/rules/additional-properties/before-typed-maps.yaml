# Before 1.11 the keyword can only be true.
# crdfix --target 1.10
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        empty:
          type: object
          additionalProperties: false
        labels:
          type: object
          additionalProperties: {type: string}
