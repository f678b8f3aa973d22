# Each alert silent, then firing: promtool test rules alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - series: 'link_node_staleness_seconds{instance="a",job="linkshard-redirect"}'
        values: 0x20 stale
    alert_rule_test:
      - {alertname: LinkshardRedirectsDown, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardRedirectsDown
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "No redirect node can be scraped."
              runbook: docs/runbook.md#linkshardredirectsdown

  - interval: 1m
    input_series:
      - series: 'link_redirects_total{instance="a",job="linkshard-redirect",outcome="redirected"}'
        values: 0+1000x40
      - series: 'link_redirects_total{instance="a",job="linkshard-redirect",outcome="unavailable"}'
        values: 0+5x20 150+50x19
    alert_rule_test:
      - {alertname: LinkshardRedirectsUnavailable, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardRedirectsUnavailable
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "More than 1% of visitors get 503."
              runbook: docs/runbook.md#linkshardredirectsunavailable

  - interval: 1m
    input_series:
      - series: 'link_redirect_duration_seconds_bucket{instance="a",job="linkshard-redirect",le="0.1"}'
        values: 0+995x20 20800+900x19
      - series: 'link_redirect_duration_seconds_bucket{instance="a",job="linkshard-redirect",le="0.25"}'
        values: 0+1000x40
      - series: 'link_redirect_duration_seconds_bucket{instance="a",job="linkshard-redirect",le="+Inf"}'
        values: 0+1000x40
    alert_rule_test:
      - {alertname: LinkshardRedirectsSlow, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardRedirectsSlow
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "More than 1% of redirects take over 100 ms."
              runbook: docs/runbook.md#linkshardredirectsslow

  - interval: 1m
    input_series:
      - series: 'link_node_staleness_seconds{instance="a",job="linkshard-redirect"}'
        values: 0.2x20 60+60x10
    alert_rule_test:
      - {alertname: LinkshardNodeStale, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardNodeStale
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: page, instance: a, job: linkshard-redirect}
            exp_annotations:
              summary: "Edits, disables and bans do not reach a."
              runbook: docs/runbook.md#linkshardnodestale

  - interval: 1m
    input_series:
      - series: 'http_server_requests_seconds_count{instance="b",job="linkshard-create",uri="/api/v1/links",status="201"}'
        values: 0+100x40
      - series: 'http_server_requests_seconds_count{instance="b",job="linkshard-create",uri="/api/v1/links",status="503"}'
        values: 0+1x20 70+50x19
    alert_rule_test:
      - {alertname: LinkshardApiFailing, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardApiFailing
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "More than 5% of API and console requests fail."
              runbook: docs/runbook.md#linkshardapifailing

  - interval: 1m
    input_series:
      - series: 'link_clicks_dropped_total{instance="a",job="linkshard-redirect",reason="spool_full"}'
        values: 0x20 1x10
    alert_rule_test:
      - {alertname: LinkshardClicksDropped, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardClicksDropped
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: page, instance: a, reason: spool_full}
            exp_annotations:
              summary: "a is losing clicks (spool_full)."
              runbook: docs/runbook.md#linkshardclicksdropped

  - interval: 1m
    input_series:
      - series: 'link_mysql_up{instance="a",job="linkshard-create",server="main"}'
        values: 1x9 0x20
    alert_rule_test:
      - {alertname: LinkshardMysqlUnavailable, eval_time: 11m, exp_alerts: []}
      - alertname: LinkshardMysqlUnavailable
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: page, server: main}
            exp_annotations:
              summary: "The MySQL server main is down or read-only."
              runbook: docs/runbook.md#linkshardmysqlunavailable

  - interval: 1m
    input_series:
      - series: 'link_spool_size_bytes{instance="a",job="linkshard-redirect"}'
        values: 0+30x30
      - series: 'link_spool_capacity_bytes{instance="a",job="linkshard-redirect"}'
        values: 1000x30
    alert_rule_test:
      - {alertname: LinkshardSpoolNearlyFull, eval_time: 23m, exp_alerts: []}
      - alertname: LinkshardSpoolNearlyFull
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: page, instance: a, job: linkshard-redirect}
            exp_annotations:
              summary: "a will soon lose clicks: its spool is over 70% full."
              runbook: docs/runbook.md#linkshardspoolnearlyfull

  - interval: 1m
    input_series:
      - series: 'link_clicks_behind_seconds{instance="b",job="linkshard-create"}'
        values: 300000+120x40
    alert_rule_test:
      - {alertname: LinkshardClickLagNearRetention, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardClickLagNearRetention
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "Uncounted clicks are past half of the topic's retention."
              runbook: docs/runbook.md#linkshardclicklagnearretention

  - interval: 1m
    input_series:
      - series: 'link_clicks_behind_seconds{instance="b",job="linkshard-create"}'
        values: 1x20 stale
    alert_rule_test:
      - {alertname: LinkshardConsumerMissing, eval_time: 45m, exp_alerts: []}
      - alertname: LinkshardConsumerMissing
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "No analytics instance can be scraped, so the lag is unknown."
              runbook: docs/runbook.md#linkshardconsumermissing

  - interval: 1m
    input_series:
      - series: 'link_clicks_behind_seconds{instance="b",job="linkshard-create"}'
        values: 0+60x40
    alert_rule_test:
      - {alertname: LinkshardStatisticsLate, eval_time: 25m, exp_alerts: []}
      - alertname: LinkshardStatisticsLate
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Statistics are more than 15 minutes behind."
              runbook: docs/runbook.md#linkshardstatisticslate

  - interval: 1m
    input_series:
      - series: 'link_filter_trusted_shards{instance="b",job="linkshard-create"}'
        values: 63x20 62x20
    alert_rule_test:
      - {alertname: LinkshardFilterUntrusted, eval_time: 30m, exp_alerts: []}
      - alertname: LinkshardFilterUntrusted
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Unknown codes reach MySQL, because the filter of some shards is not trusted."
              runbook: docs/runbook.md#linkshardfilteruntrusted

  - interval: 1m
    input_series:
      - series: 'link_webhook_behind_seconds{instance="b",job="linkshard-create"}'
        values: 0x20 60+60x30
    alert_rule_test:
      - {alertname: LinkshardWebhooksLate, eval_time: 30m, exp_alerts: []}
      - alertname: LinkshardWebhooksLate
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Events wait more than 5 minutes before they are queued for their webhooks."
              runbook: docs/runbook.md#linkshardwebhookslate

  - interval: 1m
    input_series:
      - series: 'link_webhook_events_total{instance="b",job="linkshard-create",outcome="delivered"}'
        values: 0+100x40
      - series: 'link_webhook_events_total{instance="b",job="linkshard-create",outcome="given_up"}'
        values: 0x20 3x20
    alert_rule_test:
      - {alertname: LinkshardWebhookEventsGivenUp, eval_time: 15m, exp_alerts: []}
      - alertname: LinkshardWebhookEventsGivenUp
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Events were given up, because a receiver did not take them."
              runbook: docs/runbook.md#linkshardwebhookeventsgivenup

  - interval: 1m
    input_series:
      - series: 'link_job_failing{instance="b",job="linkshard-create",name="click-retention"}'
        values: 0x20 1x20
    alert_rule_test:
      - {alertname: LinkshardJobFailing, eval_time: 30m, exp_alerts: []}
      - alertname: LinkshardJobFailing
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: ticket, name: click-retention}
            exp_annotations:
              summary: "The job click-retention keeps failing."
              runbook: docs/runbook.md#linkshardjobfailing

  - interval: 1m
    input_series:
      - series: 'link_redirects_total{instance="a",job="linkshard-redirect",outcome="redirected"}'
        values: 0+100x60
      - series: 'link_forwarding_ignored_total{instance="a",job="linkshard-redirect"}'
        values: 0+2x20 140+100x39
    alert_rule_test:
      - {alertname: LinkshardForwardingIgnored, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardForwardingIgnored
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "Many visits come through a proxy that is not trusted, and count as one visitor."
              runbook: docs/runbook.md#linkshardforwardingignored

  - interval: 1m
    input_series:
      - series: 'link_job_failing{instance="b",job="linkshard-create",name="filter"}'
        values: 0x20 stale
    alert_rule_test:
      - {alertname: LinkshardJobsMissing, eval_time: 45m, exp_alerts: []}
      - alertname: LinkshardJobsMissing
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "No jobs instance can be scraped, so webhooks and all background work may have stopped."
              runbook: docs/runbook.md#linkshardjobsmissing

  - interval: 1m
    input_series:
      - series: 'link_clicks_behind_seconds{instance="b",job="linkshard-create"}'
        values: 1000x20 1x30
      - series: 'link_clickhouse_behind_seconds{instance="b",job="linkshard-create"}'
        values: 1002x20 60+60x30
    alert_rule_test:
      - {alertname: LinkshardClickHouseBehind, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardClickHouseBehind
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "ClickHouse is more than 5 minutes behind MySQL."
              runbook: docs/runbook.md#linkshardclickhousebehind

  - interval: 1m
    input_series:
      - series: 'link_index_backlog{instance="b",job="linkshard-create"}'
        values: 1000x400
    alert_rule_test:
      - {alertname: LinkshardLinkIndexBehind, eval_time: 5h, exp_alerts: []}
      - alertname: LinkshardLinkIndexBehind
        eval_time: 6h10m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: "The link index has been incomplete for 6 hours, so lists are slow."
              runbook: docs/runbook.md#linkshardlinkindexbehind

  - interval: 1m
    input_series:
      - series: 'link_http_refused_total{instance="b",job="linkshard-create",limit="queries"}'
        values: 0+1x20 80+60x29
    alert_rule_test:
      - {alertname: LinkshardRequestsRefused, eval_time: 20m, exp_alerts: []}
      - alertname: LinkshardRequestsRefused
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: ticket, limit: queries}
            exp_annotations:
              summary: "Requests keep being refused at the limit queries."
              runbook: docs/runbook.md#linkshardrequestsrefused
