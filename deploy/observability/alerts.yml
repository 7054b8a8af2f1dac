groups:
  - name: qorgan
    rules:
      - alert: QorganServiceDown
        expr: up{job="qorgan"} == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "A replica of {{ $labels.service }} does not answer."
          action: "Run `qorgan status`, then read that replica's log."
      - alert: QorganCannotTakeMoves
        expr: absent(qorgan_match_waiting_commands) or absent(qorgan_gateway_sockets) or min by (service) (qorgan_ready) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Moves cannot be taken, or {{ $labels.service }} is not ready."
          action: "Check Postgres and NATS first. Clocks are held, and players get their time back."
      - alert: QorganMovesAreSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(qorgan_match_batch_seconds_bucket[5m]))) > 0.1
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "One commit in a hundred takes more than 100 ms."
          action: "Look at Postgres's disk latency and at the CPU of the match replicas."
      - alert: QorganCommandsAreQueueing
        expr: max(qorgan_match_waiting_commands) > 2000
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Commands come faster than they are committed."
          action: "Add match replicas if they are short of CPU; otherwise Postgres is the limit. `qorgan drain` stops new matches."
      - alert: QorganConsumerIsBehind
        expr: max by (consumer) (qorgan_consumer_lag) > 1000
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.consumer }} is more than 1,000 items behind."
          action: "Wait if a rebuild is running; otherwise read that service's log. Nothing is lost meanwhile."
      - alert: QorganItemsSetAside
        expr: max by (consumer) (qorgan_consumer_set_aside) > 0
        for: 1m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.consumer }} has set items aside."
          action: "Read the error on the console's health page, mend its cause, and retry the items there."
      - alert: QorganUnexpectedErrors
        expr: sum by (service) (increase(qorgan_failures_total[10m])) > 0
        for: 0m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.service }} met an error that it did not expect."
          action: "Find the line with level error in its log, and follow its trace_id."
      - alert: QorganGatewayIsNearlyFull
        expr: max(qorgan_gateway_sockets) > 12000
        for: 5m
        labels: {severity: warn}
        annotations:
          summary: "A gateway holds 80% of the sockets that it accepts."
          action: "Add a gateway replica."
      - alert: QorganBotsAreShortOfCpu
        expr: sum(rate(qorgan_bot_unsearched_moves_total[10m])) > 0.1
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "The hard bot often has no time to search."
          action: "Add a bot replica, or give it more CPU."
