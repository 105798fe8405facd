# A description tells free data from an object that is empty on purpose.
# crdfix --check
# crdfix --fix free-form-objects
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
              values: {type: object}
              settings: {type: object, description: Arbitrary settings of the plugin.}
              disabled: {type: object, description: Selects no backend.}
