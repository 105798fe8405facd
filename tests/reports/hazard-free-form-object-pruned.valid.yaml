apiVersion: example.com/v1
kind: Notebook
metadata:
  name: full
spec: {scribbles: {page: {line: 4}}}
