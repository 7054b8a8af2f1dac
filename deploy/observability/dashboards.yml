apiVersion: 1
providers:
  - name: Qorgan
    folder: Qorgan
    type: file
    options: {path: /etc/grafana/dashboards}
