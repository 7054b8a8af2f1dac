apiVersion: 1
datasources:
  - {name: Prometheus, uid: prometheus, type: prometheus, url: "http://prometheus:9090", isDefault: true}
  - {name: Traces, uid: traces, type: jaeger, url: "http://jaeger:16686"}
  - name: Reports
    uid: reports
    type: grafana-postgresql-datasource
    url: postgres:5432
    user: grafana
    jsonData: {database: qorgan, sslmode: disable, postgresVersion: 1500}
    secureJsonData: {password: $QORGAN_READER_PASSWORD}
