# The ports of Kafka, the schema registry and S3. Add any other that the brokers advertise.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: backing}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: node}}
  policyTypes: [Egress]
  egress:
    - to: [{namespaceSelector: {}}, {ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}}]
      ports: [@{ports}]
