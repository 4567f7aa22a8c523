# One node. Each has credentials of its own, so each is a StatefulSet of one, made from this by the
# kustomization in its folder of the site.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [node.yaml]
