{{- range $name, $service := .Values.services }}
{{- $this := dict "root" $ "name" $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "qorgan.name" $this }}
  labels: {{- include "qorgan.selector" $this | nindent 4 }}
spec:
  replicas: {{ $service.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "qorgan.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "qorgan.selector" $this | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9100"
    spec:
      {{- include "qorgan.pod" $this | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "qorgan.selector" $this | nindent 14 }}
      containers:
        - args: [serve, {{ $name }}]
          {{- include "qorgan.container" $this | nindent 10 }}
          ports:
            - {name: health, containerPort: 9100}
            {{- if eq $name "gateway" }}
            - {name: http, containerPort: 8000}
          lifecycle:
            # Time for the ingress to stop sending requests here.
            preStop: {exec: {command: [sleep, "5"]}}
            {{- end }}
          startupProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 3
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 10
            timeoutSeconds: 5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "qorgan.name" $this }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "qorgan.selector" $this | nindent 6 }}
{{- end }}
