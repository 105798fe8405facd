# The first three paths are read as servers read them, and lead to a field. The others do not.
# crdfix --target 1.34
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
          labels:
            type: object
            additionalProperties: {type: string}
        x-kubernetes-validations:
        - {rule: 1 > 0, fieldPath: ".labels['it\\'s\\n']"}
        - {rule: 2 > 0, fieldPath: "['labels']['a]']"}
        - {rule: 3 > 0, fieldPath: ".labels.'a.b'"}
        - {rule: 4 > 0, fieldPath: ".labels['a\\.b']"}
        - {rule: 5 > 0, fieldPath: ".labels['a'b']"}
        - {rule: 6 > 0, fieldPath: ".labels['a\\\\']"}
        - {rule: 7 > 0, fieldPath: ".labels['a\nb']"}
