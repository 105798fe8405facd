# List and map types that do not fit their schemas.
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
          name:
            type: string
            x-kubernetes-list-type: set
            x-kubernetes-map-type: atomic
          words:
            type: array
            x-kubernetes-list-type: Set
            items: {type: string}
          points:
            type: array
            x-kubernetes-list-type: set
            items:
              type: object
          ports:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [missing]
            items: {type: object}
