# The dashboards as a ConfigMap, with the label that Grafana's Helm chart looks for.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: linkshard-dashboards
    files:
      - dashboards/service-health.json
      - dashboards/clicks-and-storage.json
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1"
