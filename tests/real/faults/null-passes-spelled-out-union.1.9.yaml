# The extension refuses null. The `anyOf` that replaces it lets null pass, and is labelled `same`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: quays.example.com}
spec:
  group: example.com
  names: {kind: Quay, plural: quays}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          ports: {type: array, items: {x-kubernetes-int-or-string: true}}
---
apiVersion: example.com/v1
kind: Quay
ports: [null]
