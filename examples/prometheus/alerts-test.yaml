# promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]
tests:
  - name: two gateways that see one queue do not double it
    interval: 1m
    input_series:
      - {series: 'cordon_queue_oldest_seconds{instance="a"}', values: 600x10 1000x10}
      - {series: 'cordon_queue_oldest_seconds{instance="b"}', values: 600x10 1000x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: CordonQueueSlow, exp_alerts: []}
      - eval_time: 20m
        alertname: CordonQueueSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A run has waited for a node for over 15 minutes.}
  - name: only a new dead letter is news
    interval: 1m
    input_series:
      - {series: 'cordon_dead_letters{instance="a"}', values: 3x20 4x5}
    alert_rule_test:
      - {eval_time: 20m, alertname: CordonDeadLetters, exp_alerts: []}
      - eval_time: 25m
        alertname: CordonDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A record was set aside as a dead letter.}
