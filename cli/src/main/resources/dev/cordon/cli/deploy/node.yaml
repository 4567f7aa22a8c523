apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../kubernetes/node]
nameSuffix: "-@{name}"
labels:
  - {pairs: {app.kubernetes.io/instance: node-@{name}}, includeSelectors: true}
secretGenerator:
  - name: node
    files: [@{files}]
