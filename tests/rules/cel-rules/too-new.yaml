# Rules that the target cannot compile are rewritten, or dropped as looser.
# crdfix --target 1.25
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
              namespace: {type: string, maxLength: 63}
              host: {type: string, maxLength: 63}
            x-kubernetes-validations:
            - rule: self.?namespace.orValue('') != 'kube-system'
            - rule: isIP(self.host)
            - rule: self.host != ''
              messageExpression: "'a host is needed'"
            - rule: "!oldSelf.hasValue() || self.host == oldSelf.value().host"
              optionalOldSelf: true
