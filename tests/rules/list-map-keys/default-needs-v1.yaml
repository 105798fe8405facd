# A key default converts the CRD to v1 and leaves the key optional; 1.17 needs neither.
# crdfix --target 1.18
# crdfix --target 1.18 --key-default port=80
# crdfix --target 1.17 --key-default port=80
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: array
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys:
          - port
          items:
            type: object
            properties:
              port:
                type: integer
