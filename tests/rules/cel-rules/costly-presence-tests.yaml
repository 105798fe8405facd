# A rule that costs too much becomes checks of the schema.
# crdfix --target 1.28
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
              lines:
                type: array
                items:
                  type: object
                  properties:
                    silk: {type: string}
                    wire: {type: string}
                    hemp: {type: string}
                    nylon: {type: string}
                  x-kubernetes-validations:
                  - rule: "!has(self.silk) || has(self.silk) && !(has(self.wire) || has(self.hemp) || has(self.nylon))"
