# No release reads these rules as they are spelled, so enforcing them is stricter.
# crdfix --target 1.22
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
            items:
              type: string
              X-Kubernetes-Validations:
              - rule: self != 'a'
