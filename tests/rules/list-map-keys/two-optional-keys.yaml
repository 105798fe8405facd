# Each key is required or gets a default; failing that, the list becomes plain.
# crdfix --target 1.34
# crdfix --target 1.34 --key-default protocol=TCP
# crdfix --target 1.34 --allow looser
# crdfix --target 1.34 --allow same
# crdfix --target 1.34 --key-default port=http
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
          ports:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [port, protocol]
            items:
              type: object
              properties:
                port: {type: integer}
                protocol: {type: string}
