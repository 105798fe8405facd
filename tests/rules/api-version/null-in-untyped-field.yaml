# Going up, a field without a type still stores null, unless it is a list-map key.
# crdfix --target 1.22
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
