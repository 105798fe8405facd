{"apiVersion":"apiextensions.k8s.io/v1beta1","kind":"CustomResourceDefinition","spec":{"group":"x.k8s.io","names":{"plural":"kites","kind":"Kite"},"validation":{"OPENAPIV3SCHEMA":{"properties":{"spec":{"propertyNames":{}}}}},"version":"v"}}
---
{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","spec":{"versions":[{"schema":{"openAPIV3Schema":{"allOf":[{"type":"object","enum":[{"metadata":{"unknown":1}}]},{"properties":{"spec":{}}}]}}}]}}
