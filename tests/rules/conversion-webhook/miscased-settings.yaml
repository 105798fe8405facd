# Settings in the wrong letter case still say that a webhook is meant, so it does not just go.
# crdfix --target 1.34
# crdfix --target 1.15
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    webhook:
      conversionReviewVersions: [v1]
      ClientConfig:
        service: {namespace: tools, name: converter}
