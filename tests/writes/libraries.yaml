# The libraries of CEL. The last two rules show that up to 1.36 an optional loses its schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: librarys.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Library, plural: librarys}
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
            x-kubernetes-validations: [{rule: "self.?label.orValue('a') != 'b'", fieldPath: .link, messageExpression: "'not %s'.format([self.label])"}]
            properties:
              memory: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "quantity(self).isLessThan(quantity('1Gi'))"}]}
              host: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "cidr('10.0.0.0/8').containsIP(self)"}]}
              link: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "url(self).getHostname() == 'example.com'"}]}
              label: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "!format.dns1123Label().validate(self).hasValue()"}]}
              version: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "semver(self).major() == 1"}]}
              steps: {type: array, maxItems: 5, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(i, step, step == i)"}]}
              since:
                type: string
                format: date
                x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value() <= self", optionalOldSelf: true}]
              tags:
                type: array
                maxItems: 5
                x-kubernetes-list-type: set
                items: {type: string, maxLength: 9}
                x-kubernetes-validations: [{rule: "oldSelf.orValue(self) == self", optionalOldSelf: true}]
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: valid},
   spec: {memory: 1023Mi, host: 10.1.2.3, link: "https://example.com:1/", label: a-1, version: 1.2.3-rc, steps: [0, 1]}}
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: failing},
   spec: {memory: 1.1G, host: 11.1.2.3, link: /path, label: a.1, version: v1.2.3, steps: [1]}}
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: elsewhere},
   spec: {label: b}}
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: later},
   spec: {since: "2024-01-02"}}
- {apiVersion: writes.example.com/v1, kind: Library, metadata: {name: reordered},
   spec: {tags: [b, a]}}
