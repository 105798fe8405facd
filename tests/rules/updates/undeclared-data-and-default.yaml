# crdfix --target 1.34 --installed tests/upgrades/undeclared-data-and-default.1.34/old.yaml --resources tests/upgrades/undeclared-data-and-default.1.34/stored.yaml
# crdfix --target 1.34 --installed tests/upgrades/undeclared-data-and-default.1.34/old.yaml --resources tests/upgrades/undeclared-data-and-default.1.34/stored.yaml --prune
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: relays.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Relay, plural: relays}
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
              size: {type: integer, default: 1}
