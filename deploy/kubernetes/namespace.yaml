apiVersion: v1
kind: Namespace
metadata:
  name: cordon
  labels:
    # The executor needs this level. Every other pod meets `restricted`.
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nodes}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/component: node}}
