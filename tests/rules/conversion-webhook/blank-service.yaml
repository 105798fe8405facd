# A template may leave the values blank, and a webhook is meant all the same.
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
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    webhook:
      clientConfig:
        service: {name: "", namespace: ""}
