# A missing dot is added, and before 1.15 a selector must lie under `.status`.
# crdfix --target 1.15
# crdfix --target 1.14
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  subresources:
    scale:
      specReplicasPath: spec.replicas
      statusReplicasPath: .status.replicas
      labelSelectorPath: .spec.selector
