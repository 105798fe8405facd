# The keyword cannot stand beside `properties` or on an embedded resource.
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
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          closed:
            type: object
            properties: {name: {type: string}}
            additionalProperties: false
          typed:
            type: object
            properties: {name: {type: string}}
            additionalProperties: {type: string} # labels
          embedded:
            type: object
            x-kubernetes-embedded-resource: true
            properties: {spec: {type: string}}
            additionalProperties: true
