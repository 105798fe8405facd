apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: legacylabels
spec:
  crd:
    spec:
      names: {kind: LegacyLabels}
      validation:
        legacySchema: true
        openAPIV3Schema:
          properties:
            labels: {type: array, items: {type: string}}
            exempt: {type: array}
  targets:
  - {target: admission.k8s.gatekeeper.sh, rego: package rule}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: LegacyLabels
metadata: {name: accepted}
spec: {parameters: {exempt: [{a: 1}]}}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: LegacyLabels
metadata: {name: trimmed}
spec: {parameter: {}}
