crds:
  install: true
  keep: true
