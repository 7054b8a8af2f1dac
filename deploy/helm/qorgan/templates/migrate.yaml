{{- $this := dict "root" . "name" "migrate" -}}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "qorgan.name" $this }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{- include "qorgan.selector" $this | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- include "qorgan.pod" $this | nindent 6 }}
      containers:
        - args: [migrate]
          {{- include "qorgan.container" $this | nindent 10 }}
