# 1.11 allows three keywords at the root beside the status subresource.
# crdfix --target 1.11
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  subresources: {status: {}}
  validation:
    openAPIV3Schema:
      type: object
      title: Kite
      maxProperties: 9
      required: [spec]
