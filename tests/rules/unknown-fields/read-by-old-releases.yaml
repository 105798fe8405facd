# Up to 1.22 a keyword under `items` counts in any letter case, so its proper spelling changes nothing there.
# crdfix --target 1.22
# crdfix --target 1.22..1.23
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
          tags:
            type: array
            x-kubernetes-validations:
            items:
              type: string
              maxlength: 8 # a short word
