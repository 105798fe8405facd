# The fields beside a rule are corrected or removed.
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
          count:
            type: integer
            x-kubernetes-validations:
            - rule: self > 0
              message: "must be\npositive"
              reason: TooSmall
              fieldPath: .missing
              optionalOldSelf: true
            - rule: self < 9
              messageExpression: self + 1
