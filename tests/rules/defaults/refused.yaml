# A default that no release accepts is an error, and deleting it is lossy.
# crdfix --target 1.34
# crdfix --target 1.34 --allow looser,stricter,lossy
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
          mode:
            type: string
            enum: [fast]
            default: slow
          count:
            type: integer
            default: 0
            x-kubernetes-validations: [{rule: self > 0}]
