# Prometheus alerting rules. docs/operations.md says what to do about each.
# They expect scrape jobs named entitled and entitled-edge, and one ledger.
groups:
  - name: entitled
    rules:
      - alert: EntitledDown
        expr: up{job=~"entitled|entitled-edge"} == 0 or absent(up{job="entitled"})
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.job }} {{ $labels.instance }} cannot be scraped"}
      - alert: EntitledDatabaseAway
        expr: entitled_database_up == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot reach a writable database"}
      - alert: EntitledUnavailable
        expr: sum(rate(entitled_rpcs_total{code="UNAVAILABLE"}[5m])) / sum(rate(entitled_rpcs_total[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of calls are told to try again"}
      - alert: EntitledInternalErrors
        expr: sum(increase(entitled_rpcs_total{code="INTERNAL"}[10m])) > 0
        labels: {severity: page}
        annotations: {summary: "Calls fail in a way that a retry will not mend"}
      - alert: EntitledShedding
        expr: sum by (queue) (rate(entitled_shed_total[5m])) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "The {{ $labels.queue }} queue keeps filling up"}
      - alert: EntitledSlow
        expr: >
          histogram_quantile(0.99, sum by (method, le)
            (rate(entitled_rpc_seconds_bucket{method=~"Spend|GetBalances|CheckEntitlement|IngestEvent"}[5m]))) > 0.25
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "The p99 of {{ $labels.method }} is {{ $value | humanizeDuration }}"}
      - alert: EntitledCallersDenied
        expr: sum by (method) (rate(entitled_rpcs_total{code=~"PERMISSION_DENIED|UNAUTHENTICATED"}[5m])) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Somebody keeps calling {{ $labels.method }} without its role"}
      - alert: EntitledManyDuplicates
        expr: sum(rate(entitled_events_total{outcome="DUPLICATE"}[30m])) / sum(rate(entitled_events_total[30m])) > 0.5
        for: 1h
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanizePercentage }} of deliveries are repeats"}
      - alert: EntitledEventsRejected
        expr: >
          sum(increase(entitled_events_total{outcome="REJECTED"}[15m])) > 0
          or sum(increase(entitled_edge_unusable_events_total[15m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "Store events were malformed, and had no effect"}
      - alert: EntitledPurchasesParked
        expr: >
          max(min_over_time(entitled_parked_transactions{environment="PRODUCTION"}[30m]))
          > max(entitled_parked_transactions{environment="PRODUCTION"} offset 6h)
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} paid transactions have granted nothing yet, more than six hours ago"}
      - alert: EntitledDebtGrowing
        expr: max(delta(entitled_accounts_in_debt{environment="PRODUCTION"}[1d])) > 100
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanize }} more accounts are in debt than a day ago"}
      - alert: EntitledRefundRequestsDue
        expr: max(entitled_refund_requests_due_soon{environment="PRODUCTION"}) > 0
        for: 10m
        labels: {severity: page}
        annotations: {summary: "{{ $value }} refund requests are unanswered and due within three hours"}
      - alert: EntitledTasksStuck
        expr: >
          max(entitled_oldest_task_wait_seconds{environment="PRODUCTION"}) > 900
          or max(entitled_tasks_retried{environment="PRODUCTION"}) > 0
        for: 15m
        labels: {severity: page}
        annotations: {summary: "Answers or acknowledgements are not reaching the stores"}
  - name: entitled-edge
    rules:
      - alert: EntitledEdgeFailing
        expr: >
          sum by (route, result) (rate(entitled_edge_requests_total{result=~"refused|unavailable"}[10m]))
          / ignoring (result) group_left sum by (route) (rate(entitled_edge_requests_total[10m])) > 0.2
        for: 10m
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of {{ $labels.route }} requests are {{ $labels.result }}"}
      - alert: EntitledStoreCallsFailing
        expr: >
          sum by (call) (rate(entitled_edge_store_calls_total{result!="ok"}[15m]))
          / sum by (call) (rate(entitled_edge_store_calls_total[15m])) > 0.2
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanizePercentage }} of {{ $labels.call }} calls fail"}
      - alert: EntitledReceiptsOfOtherAccounts
        expr: >
          sum by (store) (increase(entitled_edge_receipts_of_other_accounts_total{environment="PRODUCTION"}[1h]))
          / scalar(sum(increase(entitled_edge_requests_total{route="receipt"}[1h]))) > 0.05
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value | humanizePercentage }} of receipts are for {{ $labels.store }} purchases of other accounts"}
      - alert: EntitledNotificationsToReplay
        expr: max(entitled_notifications_to_replay) > 0
        for: 15m
        labels: {severity: page}
        annotations: {summary: "{{ $value }} notifications are stored, and the edge cannot use them yet"}
      - alert: EntitledNotificationsMissed
        expr: sum by (store) (increase(entitled_edge_recovered_events_total[1h])) > 0
        labels: {severity: ticket}
        annotations: {summary: "A sweep found {{ $labels.store }} events that no webhook had brought"}
