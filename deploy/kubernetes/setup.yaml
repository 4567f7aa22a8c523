# Topics, schemas, ACLs and quotas. The services restart until it has run.
apiVersion: batch/v1
kind: Job
metadata: {name: kafka-setup}
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it goes, and the next `apply` runs it again.
  ttlSecondsAfterFinished: 120
  template:
    metadata: {labels: {app.kubernetes.io/name: kafka-setup, app.kubernetes.io/component: setup}}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: cordon
          image: localhost/cordon-cli
          workingDir: /etc/cordon
          args: [kafka-setup, --kafka-config, kafka.properties, --config, /etc/cordon-shared/config.yaml]
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: own, mountPath: /etc/cordon, readOnly: true}
            - {name: shared, mountPath: /etc/cordon-shared, readOnly: true}
      volumes:
        - {name: own, secret: {secretName: setup}}
        - {name: shared, secret: {secretName: shared}}
