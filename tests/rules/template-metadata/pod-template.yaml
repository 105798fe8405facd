# Metadata that declares its fields loses nothing.
# crdfix --check
# crdfix --fix template-metadata
# crdfix --check --fix all --quiet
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
              template:
                type: object
                properties:
                  metadata: {type: object}
              claim:
                type: object
                properties:
                  metadata:
                    type: object
                    properties:
                      name: {type: string}
