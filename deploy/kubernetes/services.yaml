# StatefulSets, since a replica's name is its schema in PostgreSQL and its place in consumer groups.
# Their homes hold only caches.
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: gateway}
    spec:
      replicas: 2
      podManagementPolicy: Parallel
      serviceName: gateway
      selector: &gateway {matchLabels: {app.kubernetes.io/name: gateway}}
      template:
        metadata: {labels: {app.kubernetes.io/name: gateway, app.kubernetes.io/component: service}}
        spec:
          <<: &pod
            automountServiceAccountToken: false
            enableServiceLinks: false
            terminationGracePeriodSeconds: 60
            securityContext:
              runAsNonRoot: true
              runAsUser: 10001
              runAsGroup: 10001
              fsGroup: 10001
              seccompProfile: {type: RuntimeDefault}
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: *gateway}
          containers:
            - <<: &container
                name: cordon
                env:
                  - {name: CORDON_SHUTDOWN_DELAY, value: 5s}
                  - {name: CORDON_JAVA_OPTIONS, value: "-XX:MaxRAMPercentage=60"}
                resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 2Gi}}
                securityContext:
                  allowPrivilegeEscalation: false
                  readOnlyRootFilesystem: true
                  capabilities: {drop: [ALL]}
                # No port opens until the process has read the log.
                startupProbe: {httpGet: {path: /healthz, port: metrics}, periodSeconds: 5, failureThreshold: 720}
                livenessProbe: {httpGet: {path: /healthz, port: metrics}, timeoutSeconds: 5, failureThreshold: 6}
                readinessProbe: {httpGet: {path: /readyz, port: metrics}, timeoutSeconds: 5, periodSeconds: 5}
                volumeMounts:
                  - {name: own, mountPath: /etc/cordon, readOnly: true}
                  - {name: shared, mountPath: /etc/cordon-shared, readOnly: true}
                  - {name: home, mountPath: /var/lib/cordon}
                  - {name: tmp, mountPath: /tmp}
              image: localhost/cordon-gateway
              ports: [{name: http, containerPort: 7470}, {name: metrics, containerPort: 9470}, {name: previews, containerPort: 7474}]
          volumes:
            - {name: own, secret: {secretName: gateway}}
            - {name: shared, secret: {secretName: shared}}
            - {name: home, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
  - apiVersion: v1
    kind: Service
    metadata: {name: gateway}
    spec:
      selector: {app.kubernetes.io/name: gateway}
      ports: [{name: http, port: 7470}, {name: previews, port: 7474}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: gateway}
    spec: {maxUnavailable: 1, selector: *gateway}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: policy}
    spec:
      replicas: 2
      podManagementPolicy: Parallel
      serviceName: policy
      selector: &policy {matchLabels: {app.kubernetes.io/name: policy}}
      template:
        metadata: {labels: {app.kubernetes.io/name: policy, app.kubernetes.io/component: service}}
        spec:
          <<: *pod
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: *policy}
          containers:
            - <<: *container
              image: localhost/cordon-policy
              ports: [{name: http, containerPort: 7471}, {name: metrics, containerPort: 9471}]
          volumes:
            - {name: own, secret: {secretName: policy}}
            - {name: shared, secret: {secretName: shared}}
            - {name: home, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
  - apiVersion: v1
    kind: Service
    metadata: {name: policy}
    spec:
      selector: {app.kubernetes.io/name: policy}
      ports: [{name: http, port: 7471}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: policy}
    spec: {maxUnavailable: 1, selector: *policy}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: evidence}
    spec:
      replicas: 2
      podManagementPolicy: Parallel
      serviceName: evidence
      selector: &evidence {matchLabels: {app.kubernetes.io/name: evidence}}
      template:
        metadata: {labels: {app.kubernetes.io/name: evidence, app.kubernetes.io/component: service}}
        spec:
          <<: *pod
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: *evidence}
          containers:
            - <<: *container
              image: localhost/cordon-evidence
              ports: [{name: http, containerPort: 7472}, {name: metrics, containerPort: 9472}]
          volumes:
            - {name: own, secret: {secretName: evidence}}
            - {name: shared, secret: {secretName: shared}}
            - {name: home, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
  - apiVersion: v1
    kind: Service
    metadata: {name: evidence}
    spec:
      selector: {app.kubernetes.io/name: evidence}
      ports: [{name: http, port: 7472}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: evidence}
    spec: {maxUnavailable: 1, selector: *evidence}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: review}
    spec:
      replicas: 2
      podManagementPolicy: Parallel
      serviceName: review
      selector: &review {matchLabels: {app.kubernetes.io/name: review}}
      template:
        metadata: {labels: {app.kubernetes.io/name: review, app.kubernetes.io/component: service}}
        spec:
          <<: *pod
          topologySpreadConstraints:
            - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: *review}
          containers:
            - <<: *container
              image: localhost/cordon-review
              ports: [{name: http, containerPort: 7473}, {name: metrics, containerPort: 9473}]
          volumes:
            - {name: own, secret: {secretName: review}}
            - {name: shared, secret: {secretName: shared}}
            - {name: home, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
  - apiVersion: v1
    kind: Service
    metadata: {name: review}
    spec:
      selector: {app.kubernetes.io/name: review}
      ports: [{name: http, port: 7473}]
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: review}
    spec: {maxUnavailable: 1, selector: *review}
