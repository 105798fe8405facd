# The scope of an installed CRD cannot change.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: maps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Map, plural: maps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
