apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xkites.example.com
spec:
  group: example.com
  names: {kind: XKite, plural: xkites}
  claimNames: {kind: Kite, plural: kites}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              colours: {type: array, uniqueItems: true, items: {type: string}}
              tail: {description: Has no type.}
---
apiVersion: example.com/v1
kind: XKite
metadata: {name: accepted}
spec: {colours: [red], tail: 3, writeConnectionSecretToRef: {name: a, namespace: b}}
---
apiVersion: example.com/v1
kind: XKite
metadata: {name: rejected}
spec: {colours: [red, red]}
---
apiVersion: example.com/v1
kind: Kite
metadata: {name: accepted}
spec: {tail: long, compositionRef: {name: a}}
---
apiVersion: example.com/v1
kind: Kite
metadata: {name: rejected}
spec: {compositeDeletePolicy: Never}
---
apiVersion: example.com/v1
kind: Kite
metadata: {name: trimmed}
spec: {resourceRefs: []}
