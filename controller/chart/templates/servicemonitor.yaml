{{- if .Values.serviceMonitor.enabled -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "nameplate.selector" . | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.port }}, targetPort: http}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "nameplate.selector" . | nindent 6 }}
  endpoints:
    - {port: http, path: /q/metrics, interval: {{ quote .Values.serviceMonitor.interval }}}
{{- end }}
