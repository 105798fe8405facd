# Two schemas differ only in an empty value of the wrong type.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: kites, kind: Kite}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema: {type: object, anyOf: false}
---
# This field only has the name of a bundle.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sails.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: sails, kind: Sail}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          caBundle: []
---
# A list of bytes is a bundle, and holds no certificate.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: masts.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: masts, kind: Mast}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        service: {name: a, namespace: b}
        caBundle: [null]
      conversionReviewVersions: [v1]
---
# No server has written this version.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ropes.example.com
  uid: a
  resourceVersion: [a]
spec:
  group: example.com
  scope: Cluster
  names: {plural: ropes, kind: Rope}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
