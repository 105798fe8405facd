apiVersion: templates.gatekeeper.sh/v1
kind: ConstraintTemplate
metadata:
  name: needslabels
spec:
  crd:
    spec:
      names: {kind: NeedsLabels}
      validation:
        openAPIV3Schema:
          properties:
            labels: {type: array, items: {type: string}}
  targets:
  - {target: admission.k8s.gatekeeper.sh, rego: package rule}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: NeedsLabels
metadata: {name: accepted}
spec: {parameters: {labels: [a]}, match: {namespaces: [shop]}}
---
apiVersion: constraints.gatekeeper.sh/v1beta1
kind: NeedsLabels
metadata: {name: rejected}
spec: {parameters: {labels: a}}
