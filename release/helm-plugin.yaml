# The post-renderer for Helm 4 in a release. It runs the binary that is packed beside this file.
apiVersion: v1
type: postrenderer/v1
name: crdfix
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/crdfix
    - os: windows
      command: ${HELM_PLUGIN_DIR}/crdfix.exe
