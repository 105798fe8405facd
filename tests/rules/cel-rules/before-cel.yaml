# Before there is CEL, a rule becomes schema checks or is dropped.
# crdfix --target 1.24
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
              a:
                type: string
              b:
                type: string
            x-kubernetes-validations:
            - rule: '!(has(self.a) && has(self.b))'
            - rule: self.a != self.b
