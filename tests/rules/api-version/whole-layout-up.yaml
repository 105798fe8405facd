# Each part of the v1beta1 layout moves to its place in v1.
# crdfix --target 1.22
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  versions:
  - {name: v1, served: true, storage: true}
  - {name: v2, served: true, storage: false}
  subresources:
    status: {}
  additionalPrinterColumns:
  - name: Age
    type: date
    JSONPath: .metadata.creationTimestamp
  preserveUnknownFields: false
  conversion:
    strategy: Webhook
    webhookClientConfig:
      url: https://example.com/convert
  # Shared by both versions.
  validation:
    openAPIV3Schema:
      type: object
