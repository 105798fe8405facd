# The keywords of OpenAPI, with the quirks of numbers, and ratcheting.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: keywords.writes.example.com}
spec:
  group: writes.example.com
  names: {kind: Keyword, plural: keywords}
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
              text: {type: string, minLength: 2, maxLength: 3, pattern: '^\pL+$'}
              when: {type: string, format: date-time}
              short: {type: string, format: k8s-short-name}
              count: {type: integer, format: int32}
              half: {type: number, multipleOf: 0.5}
              level: {type: number, enum: [1, 2]}
              port: {x-kubernetes-int-or-string: true}
              either: {type: object, properties: {a: {type: integer}, b: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]}
              few: {type: object, maxProperties: 1, additionalProperties: {type: integer, minimum: 1}}
              sizes: {type: array, maxItems: 2, items: {type: integer, maximum: 9}}
---
apiVersion: v1
kind: List
items:
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: valid},
   spec: {text: ééé, when: "2024-02-29T12:00:00Z", half: 1.5, port: 50%, either: {a: 1}}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: many-faults},
   spec: {text: a1, when: soon, port: true, either: {a: 1, b: 2}, sizes: [1, 10, 3]}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: name-format},
   spec: {short: Not.This}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: past-int32},
   spec: {count: 2147483648}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: whole-half},
   spec: {half: 1}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: cut-to-member},
   spec: {level: 1.5}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: too-many},
   spec: {few: {a: 0, b: 1}}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: Bad_Name},
   spec: {}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: left-alone},
   spec: {text: toolong, count: 2}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: changed},
   spec: {text: stilltoolong}}
- {apiVersion: writes.example.com/v1, kind: Keyword, metadata: {name: in-changed-list},
   spec: {sizes: [10, 1]}}
