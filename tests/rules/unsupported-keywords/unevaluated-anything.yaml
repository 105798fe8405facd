# A server takes this object without the keyword and prunes it, so keeping other fields is looser.
# crdfix --target 1.34
# crdfix --target 1.34 --allow same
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
            type: object
            properties:
              size: {type: integer}
            unevaluatedProperties: {}
          status:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            unevaluatedProperties: true
