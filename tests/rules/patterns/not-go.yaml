# A pattern is respelled, split at its look-aheads, widened or removed.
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
          respelled:
            type: string
            pattern: ^[\u00e0-\u00ff]+\Z
          split:
            type: string
            pattern: ^(?!kube-)[a-z-]+$
          widened:
            type: string
            pattern: a(?<!b)
          removed:
            type: string
            pattern: (a)\1
