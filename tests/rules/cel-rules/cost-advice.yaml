# The advice on cost names a bound with which the rule fits.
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
          bounded:
            type: array
            maxItems: 5000
            items: {type: integer}
            x-kubernetes-validations:
            - rule: self.all(a, self.exists_one(b, a == b))
          repeated:
            type: array
            items:
              type: string
              maxLength: 253
              x-kubernetes-validations:
              - rule: self.matches('^[a-z]+(-[a-z]+)*$')
          hopeless:
            type: integer
            x-kubernetes-validations:
            - rule: string(self).contains('0')
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sails.example.com
spec:
  group: example.com
  names: {kind: Sail, plural: sails}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          text:
            type: string
            maxLength: 7800
            x-kubernetes-validations:
            - rule: self.contains(self) || size(self) == 1
            - rule: self.contains(self) || size(self) == 2
            - rule: self.contains(self) || size(self) == 3
            - rule: self.contains(self) || size(self) == 4
            - rule: self.contains(self) || size(self) == 5
            - rule: self.contains(self) || size(self) == 6
            - rule: self.contains(self) || size(self) == 7
            - rule: self.contains(self) || size(self) == 8
            - rule: self.contains(self) || size(self) == 9
            - rule: self.contains(self) || size(self) == 10
            - rule: self.contains(self) || size(self) == 11
