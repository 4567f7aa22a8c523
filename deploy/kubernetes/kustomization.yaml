# All but the secrets, the nodes and the images' registry. `cordon deploy init site --for kubernetes`
# writes the kustomization that adds those.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [namespace.yaml, setup.yaml, services.yaml, proxy.yaml, network.yaml, ../proxy]
