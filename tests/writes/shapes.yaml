# Nulls, pruning, defaults, list types, embedded resources, subresources and a second version.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shapes.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Shape, plural: shapes}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              plain: {type: string}
              maybe: {type: string, nullable: true, default: a}
              nested: {type: object, default: {}, properties: {depth: {type: integer, default: 2}}}
              open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {closed: {type: object}}}
              replicas: {type: integer}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [protocol]
                items: {type: object, properties: {protocol: {type: string, default: TCP}}}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
          status: {type: object, default: {phase: New}, properties: {phase: {type: string}}}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties: {spec: {type: object, properties: {plain: {type: string}, newer: {type: string}}}}
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: defaulted},
   spec: {}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: nulls},
   spec: {plain: null, maybe: null, nested: null}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: pruned},
   spec: {typo: 1, open: {kept: 1, closed: {lost: 1}}}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: with-status},
   spec: {}, status: {phase: 1}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: negative-replicas},
   spec: {replicas: -1}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: repeats},
   spec: {tags: [a, b, a], ports: [{}, {protocol: TCP}]}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: embedded},
   spec: {template: {apiVersion: v1, kind: Pod, metadata: {name: A, typo: 1}, more: 1}}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: untyped-embedded},
   spec: {template: {metadata: {labels: {a b: c}}}}}
- {apiVersion: writes.example.com/v2, kind: Shape, metadata: {name: second-version},
   spec: {plain: a, newer: b}}
- {apiVersion: writes.example.com/v1, kind: Shape, metadata: {name: old-repeats},
   spec: {tags: [b, b]}, status: {phase: Changed}}
