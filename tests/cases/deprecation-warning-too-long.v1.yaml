# A deprecation warning of more than 256 characters.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: deprecationwarningtoolongs.example.com
spec:
  group: example.com
  names:
    kind: DeprecationWarningTooLong
    plural: deprecationwarningtoolongs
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
              field:
                type: string
    deprecated: true
    deprecationWarning: >-
      This version is deprecated, and will be removed in a later release of the controller. Move each resource to v2,
      which has the same fields under other names, and then remove this version from the list of stored versions.
      The guide to the migration has the steps for each of these.
