# The configuration of crdfix. List this file under `transformers:` in a kustomization, and run
#
#   kustomize build --enable-alpha-plugins --enable-exec .
#
# It also serves as `kpt fn eval --fn-config FILE`, as `configPath` in a Kptfile, and as `crdfix --config FILE`.
apiVersion: config.crdfix.dev/v1alpha1
kind: CrdFix
metadata:
  name: crdfix
  annotations:
    # For an image, write `container: {image: IMAGE}` instead.
    config.kubernetes.io/function: |
      exec: {path: crdfix}
spec:
  # Every key is optional. Without a target, each CRD is repaired for the newest release that serves its apiVersion.
  # Keep the quotes: kustomize reads a bare 1.20 as the number 1.2.
  #
  # target: "1.21..1.34"          # releases and ranges, latest, v1.29.4-eks-abc or openshift-4.14
  # allow: [looser, stricter]     # the effects that a repair may have: same, looser, stricter, lossy
  # bounds: half-step             # how whole-number bounds are written: float, half-step or keep
  # keyDefaults: {protocol: TCP}  # give a list-map key a default instead of requiring it
  # prune: false                  # going to v1, prune unknown fields instead of keeping them
  # openapi: swagger.json         # a document whose definitions $ref may name
  # refDepth: 2                   # how often a $ref cycle is unrolled
  # maxSize: apply                # shorten descriptions to fit this many bytes, or client-side apply
  # installed: [crds.yaml]        # the cluster's CRDs, which the output must apply over
  # resources: [stored.yaml]      # the cluster's custom resources, which it must not harm
  # fix: [all]                    # also repair the hazards that these rules warn of
  # only: [list-map-keys]         # run only these rules; `crdfix rules` lists them
  # skip: [integer-bounds]        # do not run these rules
  # output: yaml                  # yaml or json; leave it out under kustomize and kpt
  # check: false                  # change nothing, and fail if anything would change
  # validate: false               # also validate the custom resources against the repaired CRDs
  # strict: false                 # fail if anything went unchecked, or there is no CRD
  # baseline: baseline.json       # an earlier JSON report, whose findings no longer fail a check
  # quiet: false                  # show errors only
