{{/* Each takes a dict of `root`, the chart's context, and `name`, a service. */}}

{{- define "qorgan.name" -}}
{{ printf "%s-%s" (.root.Release.Name | trunc 50 | trimSuffix "-") .name }}
{{- end }}

{{- define "qorgan.selector" -}}
app.kubernetes.io/name: qorgan
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "qorgan.pod" -}}
automountServiceAccountToken: false
# Kubernetes would otherwise set variables such as QORGAN_GATEWAY_PORT.
enableServiceLinks: false
imagePullSecrets: {{ toJson .root.Values.image.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
volumes:
  - {name: tmp, emptyDir: {}}
  - {name: home, emptyDir: {}}
{{- end }}

{{- define "qorgan.container" -}}
{{- $values := .root.Values }}
{{- $service := get $values.services .name | default dict -}}
name: {{ .name }}
image: {{ $values.image.repository }}:{{ $values.image.tag | default .root.Chart.AppVersion }}
imagePullPolicy: {{ $values.image.pullPolicy }}
resources: {{ toJson ($service.resources | default $values.resources) }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  - {name: home, mountPath: /home/qorgan}
env:
  - {name: QORGAN_HOST, value: 0.0.0.0}
  - {name: QORGAN_HEALTH_PORT, value: "9100"}
  - {name: QORGAN_PUBLIC_URL, value: {{ printf "https://%s" $values.host | quote }}}
  - {name: QORGAN_TRUSTED_PROXIES, value: {{ join "," $values.trustedProxies | quote }}}
  {{- range concat (list "QORGAN_DATABASE_URL" "QORGAN_NATS_URL") ($service.secrets | default list) }}
  - name: {{ . }}
    valueFrom:
      secretKeyRef: {name: {{ $values.existingSecret }}, key: {{ . }}, optional: {{ contains "TELEGRAM" . }}}
  {{- end }}
  {{- range $name, $value := $values.env }}
  - {name: {{ $name }}, value: {{ $value | quote }}}
  {{- end }}
{{- end }}
