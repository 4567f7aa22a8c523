apiVersion: apps/v1
kind: StatefulSet
metadata: {name: node}
spec:
  replicas: 1
  serviceName: node
  selector: {matchLabels: {app.kubernetes.io/component: node}}
  template:
    metadata: {labels: {app.kubernetes.io/name: node, app.kubernetes.io/component: node}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      # An unmasked /proc is given only to a pod with a user namespace of its own.
      hostUsers: false
      # The pod's first process reaps what a killed sandbox leaves.
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: workspace
          image: localhost/cordon-workspace
          ports: [{name: ws-metrics, containerPort: 9481}]
          resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 4Gi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          startupProbe: {httpGet: {path: /healthz, port: ws-metrics}, periodSeconds: 5, failureThreshold: 720}
          livenessProbe: {httpGet: {path: /healthz, port: ws-metrics}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /readyz, port: ws-metrics}, timeoutSeconds: 5}
          volumeMounts: &mounts
            - {name: own, mountPath: /etc/cordon, readOnly: true}
            - {name: home, mountPath: /var/lib/cordon}
            - {name: tmp, mountPath: /tmp}
        - name: executor
          image: localhost/cordon-executor
          ports: [{name: link, containerPort: 7480}, {name: metrics, containerPort: 9480}]
          # The sandboxes count too: keep `capacity` times a policy's `limits.memory` within this.
          resources: {requests: {cpu: "2", memory: 8Gi}, limits: {memory: 20Gi}}
          # The last three are for bubblewrap, which makes user namespaces and mounts a /proc.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            procMount: Unmasked
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
          startupProbe: {httpGet: {path: /healthz, port: metrics}, periodSeconds: 5, failureThreshold: 720}
          livenessProbe: {httpGet: {path: /healthz, port: metrics}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /readyz, port: metrics}, timeoutSeconds: 5}
          volumeMounts: *mounts
      volumes:
        - {name: own, secret: {secretName: node}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: home}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: node}
spec:
  # A node that takes no new run still serves the ones that it has.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/component: node}
  ports: [{name: link, port: 7480}]
