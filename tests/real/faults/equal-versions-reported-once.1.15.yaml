# Both versions lose the default, but the one finding names v1.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: twins.example.com}
spec:
  group: example.com
  names: {kind: Twin, plural: twins}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: false
    schema:
      openAPIV3Schema: {type: object, properties: {size: {type: integer, default: 1}}}
  - name: v2
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {size: {type: integer, default: 1}}}
---
apiVersion: example.com/v2
kind: Twin
