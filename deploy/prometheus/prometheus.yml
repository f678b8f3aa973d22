# For the Compose stack. The dashboards and alerts expect job names that begin with "linkshard-".
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: linkshard-redirect
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["redirect:9080"]
  - job_name: linkshard-create
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["create:9081"]
