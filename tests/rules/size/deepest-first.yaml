# Descriptions are cut to a sentence and then removed, deepest first.
# crdfix --max-size 515
# crdfix --max-size 470
# crdfix --max-size 100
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
          sail:
            type: object
            description: The sail. It catches the wind, and lifts the kite.
            properties:
              colour:
                type: string
                description: The colour. Any name that CSS knows will do.
