# A post-renderer for Helm 4. It runs the `crdfix` in PATH. Install it with `helm plugin install helm-plugin`.
apiVersion: v1
type: postrenderer/v1
name: crdfix
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: crdfix
