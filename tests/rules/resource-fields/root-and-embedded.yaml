# The fields that every resource has, at the root and embedded.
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
          kind:
            type: integer
          metadata:
            type: object
            description: Standard metadata.
            properties:
              name: {type: string}
              labels: {type: object}
          template:
            x-kubernetes-embedded-resource: true
          text:
            type: string
            x-kubernetes-embedded-resource: true
