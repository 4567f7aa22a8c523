# Nothing goes in or out but name look-ups, and what the policies below allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: proxy}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: proxy}}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: https}]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/component: service}}}]
---
# They reach Kafka, the stores, forges and the sign-in provider, wherever those are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: services}
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [service, setup]}]
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/component: proxy}}}]
      ports: [{port: http}, {port: previews}]
  egress: [{}]
---
# A node hears only from a gateway, and reaches git hosts, registries and models. The site's own
# policy adds the ports of Kafka, the schema registry and S3, and not the database's.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nodes}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: node}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/name: gateway}}}]
      ports: [{port: link}]
  egress:
    - to: [{ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}}]
      ports: [{port: 22}, {port: 80}, {port: 443}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics}
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: metrics}, {port: ws-metrics}]
