apiVersion: config.crdfix.dev/v1alpha1
kind: CrdFix
metadata:
  name: crdfix
  annotations:
    config.kubernetes.io/function: |
      exec: {path: crdfix}
spec:
  target: "1.18..1.34"
  keyDefaults: {protocol: TCP}
