apiVersion: v1
kind: ConfigMap
metadata:
  name: crdfix
data:
  target: 1.22..1.34
  allow: looser,stricter,lossy
  bounds: half-step
  keyDefaults: protocol=TCP
  prune: "true"
  openapi: openapi.json
  refDepth: "0"
  maxSize: "790"
  only: api-version,defaults,integer-bounds,list-map-keys,names,references,size
  skip: names
  output: json
  check: "false"
  quiet: "true"
