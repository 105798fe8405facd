apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: masts.example.com
spec:
  group: example.com
  names: {kind: Mast, plural: masts}
  scope: Cluster
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              height: {type: integer, maximum: 9, examples: [3]} # Crossplane drops `examples`.
          undeclared: {description: Crossplane leaves this field out.}
---
apiVersion: example.com/v1
kind: Mast
metadata: {name: accepted}
spec: {height: 9, crossplane: {resourceRefs: [{apiVersion: v1, kind: Pod, namespace: a}]}}
---
apiVersion: example.com/v1
kind: Mast
metadata: {name: rejected}
spec: {height: 10}
