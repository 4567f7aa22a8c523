# Alert rules for a scrape job named cordon, which has every process as a target.
# Gauges of runs and nodes are whole at every gateway, so they take max(). Counters take sum().
groups:
  - name: cordon
    rules:
      - alert: CordonProcessDown
        expr: up{job="cordon"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: CordonNotReady
        expr: cordon_ready == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} fails the check {{ $labels.check }}. Its /readyz says why."
      - alert: CordonReaderStuck
        expr: cordon_readers_stuck > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot get past a record. Its /readyz says which."
      - alert: CordonReaderBehind
        expr: cordon_reader_lag_records > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is behind on {{ $labels.topic }}."
      - alert: CordonDiskFilling
        expr: cordon_disk_free_bytes < 2 * cordon_disk_reserve_bytes
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} will soon refuse work for want of disk space."
      - alert: CordonNodeDown
        expr: max(cordon_nodes{state="down"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A node is down.
      - alert: CordonQueueSlow
        expr: max(cordon_queue_oldest_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run has waited for a node for over 15 minutes.
      - alert: CordonDecisionsSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(cordon_decision_latency_seconds_bucket[10m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over one decision in a hundred takes more than a second.
      - alert: CordonApprovalForgotten
        expr: max(cordon_approvals_oldest_seconds) > 86400
        labels: {severity: info}
        annotations:
          summary: A question has waited for a person for over a day.
      - alert: CordonDeadLetters
        expr: max(delta(cordon_dead_letters[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A record was set aside as a dead letter.
      - alert: CordonServerErrors
        expr: sum(rate(cordon_http_requests_total{status=~"5.."}[5m])) > 0.05 * sum(rate(cordon_http_requests_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over one request in twenty fails.
