# Each part of the v1 layout moves to its place in v1beta1.
# crdfix --target 1.15
# crdfix --target 1.15..1.22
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
    additionalPrinterColumns:
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1beta1]
      clientConfig:
        url: https://example.com/convert
