# Keywords that say nothing go, and the others are said otherwise.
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
          login:
            type: object
            id: login
            x-kubernetes-preserve-unknown-fields: false
            properties:
              user: {type: string}
              password: {type: string}
            dependencies:
              user: [password]
          pair:
            type: array
            items:
            - type: integer
            - type: integer
            additionalItems: false
