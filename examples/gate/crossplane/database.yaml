apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
spec:
  size: small
  crossplane:
    compositionRef:
      name: postgres
