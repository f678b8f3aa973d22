apiVersion: 1
providers:
  - name: Linkshard
    folder: Linkshard
    type: file
    options:
      path: /etc/grafana/dashboards
