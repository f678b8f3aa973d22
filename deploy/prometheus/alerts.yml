# A test keeps k8s/components/prometheus-operator/rules.yaml equal to this file.
groups:
  - name: linkshard
    rules:
      - alert: LinkshardRedirectsDown
        expr: absent(link_node_staleness_seconds)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "No redirect node can be scraped."
          runbook: docs/runbook.md#linkshardredirectsdown

      - alert: LinkshardRedirectsUnavailable
        expr: sum(rate(link_redirects_total{outcome="unavailable"}[5m])) / sum(rate(link_redirects_total[5m])) > 0.01
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "More than 1% of visitors get 503."
          runbook: docs/runbook.md#linkshardredirectsunavailable

      - alert: LinkshardRedirectsSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(link_redirect_duration_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "More than 1% of redirects take over 100 ms."
          runbook: docs/runbook.md#linkshardredirectsslow

      - alert: LinkshardNodeStale
        expr: link_node_staleness_seconds > 30
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Edits, disables and bans do not reach {{ $labels.instance }}."
          runbook: docs/runbook.md#linkshardnodestale

      - alert: LinkshardApiFailing
        expr: |-
          sum(rate(http_server_requests_seconds_count{job=~"linkshard-.+", uri=~"/(api|create|console).*", status=~"5.."}[5m]))
          / sum(rate(http_server_requests_seconds_count{job=~"linkshard-.+", uri=~"/(api|create|console).*"}[5m])) > 0.05
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "More than 5% of API and console requests fail."
          runbook: docs/runbook.md#linkshardapifailing

      - alert: LinkshardMysqlUnavailable
        expr: min by (server) (link_mysql_up) == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "The MySQL server {{ $labels.server }} is down or read-only."
          runbook: docs/runbook.md#linkshardmysqlunavailable

      - alert: LinkshardClicksDropped
        expr: sum by (instance, reason) (increase(link_clicks_dropped_total[10m])) > 0
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} is losing clicks ({{ $labels.reason }})."
          runbook: docs/runbook.md#linkshardclicksdropped

      - alert: LinkshardSpoolNearlyFull
        expr: link_spool_size_bytes / link_spool_capacity_bytes > 0.7
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} will soon lose clicks: its spool is over 70% full."
          runbook: docs/runbook.md#linkshardspoolnearlyfull

      # 7 days is the default of link.kafka.retention. Change them together.
      - alert: LinkshardClickLagNearRetention
        expr: max(link_clicks_behind_seconds) > 7 * 86400 / 2
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Uncounted clicks are past half of the topic's retention."
          runbook: docs/runbook.md#linkshardclicklagnearretention

      - alert: LinkshardConsumerMissing
        expr: absent(link_clicks_behind_seconds)
        for: 30m
        labels: {severity: page}
        annotations:
          summary: "No analytics instance can be scraped, so the lag is unknown."
          runbook: docs/runbook.md#linkshardconsumermissing

      - alert: LinkshardJobsMissing
        expr: absent(link_job_failing)
        for: 30m
        labels: {severity: page}
        annotations:
          summary: "No jobs instance can be scraped, so webhooks and all background work may have stopped."
          runbook: docs/runbook.md#linkshardjobsmissing

      - alert: LinkshardStatisticsLate
        expr: max(link_clicks_behind_seconds) > 900
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Statistics are more than 15 minutes behind."
          runbook: docs/runbook.md#linkshardstatisticslate

      # Silent without ClickHouse. The consumer's own delay has the alert above.
      - alert: LinkshardClickHouseBehind
        expr: max(link_clickhouse_behind_seconds) - max(link_clicks_behind_seconds) > 300
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "ClickHouse is more than 5 minutes behind MySQL."
          runbook: docs/runbook.md#linkshardclickhousebehind

      - alert: LinkshardFilterUntrusted
        expr: max(link_filter_trusted_shards) < 63
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Unknown codes reach MySQL, because the filter of some shards is not trusted."
          runbook: docs/runbook.md#linkshardfilteruntrusted

      - alert: LinkshardWebhooksLate
        expr: max(link_webhook_behind_seconds) > 300
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Events wait more than 5 minutes before they are queued for their webhooks."
          runbook: docs/runbook.md#linkshardwebhookslate

      - alert: LinkshardWebhookEventsGivenUp
        expr: sum(increase(link_webhook_events_total{outcome="given_up"}[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "Events were given up, because a receiver did not take them."
          runbook: docs/runbook.md#linkshardwebhookeventsgivenup

      - alert: LinkshardLinkIndexBehind
        expr: max(link_index_backlog) > 0
        for: 6h
        labels: {severity: ticket}
        annotations:
          summary: "The link index has been incomplete for 6 hours, so lists are slow."
          runbook: docs/runbook.md#linkshardlinkindexbehind

      - alert: LinkshardRequestsRefused
        expr: sum by (limit) (rate(link_http_refused_total[5m])) > 0.1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Requests keep being refused at the limit {{ $labels.limit }}."
          runbook: docs/runbook.md#linkshardrequestsrefused

      - alert: LinkshardJobFailing
        expr: max by (name) (link_job_failing) == 1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "The job {{ $labels.name }} keeps failing."
          runbook: docs/runbook.md#linkshardjobfailing

      - alert: LinkshardForwardingIgnored
        expr: sum(rate(link_forwarding_ignored_total[10m])) / sum(rate(link_redirects_total[10m])) > 0.25
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Many visits come through a proxy that is not trusted, and count as one visitor."
          runbook: docs/runbook.md#linkshardforwardingignored
