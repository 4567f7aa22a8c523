apiVersion: apps/v1
kind: Deployment
metadata: {name: proxy}
spec:
  replicas: 2
  selector: {matchLabels: {app.kubernetes.io/name: proxy}}
  template:
    metadata: {labels: {app.kubernetes.io/name: proxy, app.kubernetes.io/component: proxy}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {runAsNonRoot: true, runAsUser: 101, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: nginx
          image: nginxinc/nginx-unprivileged:1.30-alpine
          command: [nginx, -e, stderr, -c, /etc/cordon/nginx.conf]
          ports: [{name: https, containerPort: 8443}]
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 512Mi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          livenessProbe: {tcpSocket: {port: https}}
          readinessProbe: {tcpSocket: {port: https}}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          volumeMounts:
            - {name: own, mountPath: /etc/cordon, readOnly: true}
            - {name: routes, mountPath: /opt/cordon/proxy, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: own, secret: {secretName: proxy}}
        - {name: routes, configMap: {name: routes}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec:
  type: LoadBalancer
  # Rate limits go by the client's own address.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: proxy}
  ports: [{name: https, port: 443, targetPort: https}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: proxy}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: proxy}}
