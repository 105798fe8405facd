apiVersion: templates.gatekeeper.sh/v1beta1
kind: ConstraintTemplate
metadata:
  name: oldlabels
spec:
  crd:
    spec:
      names: {kind: OldLabels}
      validation:
        openAPIV3Schema:
          properties:
            labels: {type: array, items: {type: string}}
  targets:
  - {target: admission.k8s.gatekeeper.sh, rego: package rule}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: OldLabels
metadata: {name: accepted}
spec: {parameters: {labels: [a], more: 1}}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: OldLabels
metadata: {name: rejected}
spec: {parameters: {labels: [1]}}
