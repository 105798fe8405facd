# A field in the wrong letter case is renamed; a near miss or a misplaced schema gets a hint.
# crdfix --target 1.16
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
          name:
            type: string
            maxlength: 63
            patern: ^a
            readOnly: true
          labels:
            type: object
            x-kubernetes-map-type: atomic
            colour: {type: string}
