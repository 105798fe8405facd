# Without pruning, a branch sees a field that was pruned first, which is stricter.
# crdfix --target 1.14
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
            not:
              required:
              - b
            properties:
              a:
                type: string
