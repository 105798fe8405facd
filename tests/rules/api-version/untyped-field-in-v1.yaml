# A v1 CRD has dropped such a null all along, so it stays.
# crdfix --target 1.22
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
          spec:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys:
            - name
            items:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required:
              - name
              properties:
                name:
                  x-kubernetes-preserve-unknown-fields: true
                value:
                  x-kubernetes-preserve-unknown-fields: true
