# A server takes this list without `prefixItems`, so enforcing that is a change.
# crdfix --target 1.34
# crdfix --target 1.34 --allow same,looser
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
          lines:
            type: array
            prefixItems:
            - {type: string, maxLength: 1}
            items: {type: string}
