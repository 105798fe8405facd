# Keys and items lose `nullable`; if that is not allowed, the list becomes plain.
# crdfix --target 1.34
# crdfix --target 1.34 --allow looser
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
            x-kubernetes-list-map-keys: [name]
            items:
              type: object
              nullable: true
              required: [name]
              properties:
                name: {type: string, nullable: true}
