# Without webhooks only the storage version can be served.
# crdfix --target 1.14
# crdfix --target 1.14 --allow looser,stricter,lossy
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names: {kind: Kite, plural: kites}
  scope: Namespaced
  versions:
  - {name: v1, served: true, storage: true}
  - {name: v2, served: true, storage: false}
  conversion:
    strategy: Webhook
    webhookClientConfig: {url: "https://example.com"}
