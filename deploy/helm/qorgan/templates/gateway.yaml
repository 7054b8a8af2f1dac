{{- $this := dict "root" . "name" "gateway" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "qorgan.name" $this }}
spec:
  selector: {{- include "qorgan.selector" $this | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
{{- if .Values.ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "qorgan.name" $this }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  ingressClassName: {{ .Values.ingress.className }}
  tls:
    - {hosts: [{{ .Values.host | quote }}], secretName: {{ .Values.ingress.tlsSecret }}}
  rules:
    - host: {{ .Values.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "qorgan.name" $this }}, port: {name: http}}
{{- end }}
