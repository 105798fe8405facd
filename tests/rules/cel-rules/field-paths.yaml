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
        - {rule: 'true', fieldPath: ".labels['it\\'s\\n']"}
        - {rule: 'true', fieldPath: "['labels']['a]']"}
        - {rule: 'true', fieldPath: ".labels.'a.b'"}
        - {rule: 'true', fieldPath: ".labels['a\\.b']"}
        - {rule: 'true', fieldPath: ".labels['a'b']"}
        - {rule: 'true', fieldPath: ".labels['a\\\\']"}
        - {rule: 'true', fieldPath: ".labels['a\nb']"}
