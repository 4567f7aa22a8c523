# kubectl apply --server-side -k THIS-FOLDER. List here each file that you add to a process's folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cordon
resources:
  - ../kubernetes
  - backing.yaml
images:
@{images}secretGenerator:
@{secrets}