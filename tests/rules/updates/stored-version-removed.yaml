# crdfix --target 1.34 --installed tests/upgrades/stored-version-removed.1.34/old.yaml --resources tests/upgrades/stored-version-removed.1.34/stored.yaml
# The new CRD lacks a version that the cluster has stored.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clocks.example.com
spec:
  group: example.com
  names:
    kind: Clock
    plural: clocks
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
              dial: {type: string}
