# A server takes this list without `prefixItems`, and stores `b`, which enforcing that would prune.
# crdfix --target 1.34
# crdfix --target 1.34 --allow same,looser,stricter,lossy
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
            maxItems: 1
            prefixItems:
            - {type: object, properties: {a: {type: string}}}
            items: {type: object, properties: {b: {type: string}}}
          words:
            type: array
            prefixItems:
            - {type: string}
            items: {type: string}
          pairs:
            type: array
            maxItems: 1
            prefixItems:
            - {type: object, required: [b], properties: {b: {type: string}}}
            items: {type: object, properties: {b: {type: string}}}
