# Someone changed only the apiVersion.
# crdfix --target 1.34
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  preserveUnknownFields: true
  validation:
    openAPIV3Schema:
      type: object
