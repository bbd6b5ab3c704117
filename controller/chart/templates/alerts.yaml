{{- if .Values.alerts.enabled -}}
{{- $here := printf "namespace=%q" .Release.Namespace -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
    {{- with .Values.alerts.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  groups:
    - name: nameplate
      rules:
        - alert: NameplateHasNoLeader
          expr: absent(nameplate_leader{ {{- $here -}} } == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No Nameplate controller is working
            description: New Nodes get no labels, taints or providerID. Check the controller's pods and log.
        - alert: NameplateFindsErrors
          expr: max by (namespace, code) (nameplate_findings{ {{- $here -}} ,severity="error"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Nodes or Machines have a wrong identity
            description: {{ "{{ $value }} findings of {{ $labels.code }}. 'nameplate audit' gives the cause and the remedy." | quote }}
        - alert: NameplateChangeHeld
          expr: max by (namespace) (nameplate_findings{ {{- $here -}} ,code="change-held"}) > 0
          for: 1h
          labels: {severity: info}
          annotations:
            summary: A disruptive change waits for consent
            description: "'nameplate audit' names the object to annotate with nameplate.dev/allow-disruption."
        - alert: NameplateCannotCheck
          expr: max by (namespace) (nameplate_not_checked{ {{- $here -}} }) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: Nameplate cannot read an API or the cloud
            description: The keys that depend on it are frozen. The controller's log names the source.
        - alert: NameplateApiErrors
          # A conflict or a vanished object is a lost race, which the next pass settles.
          expr: sum by (namespace, code) (rate(nameplate_api_errors_total{ {{- $here -}} ,code!~"404|409|410"}[10m])) > 0.05
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The API server keeps failing Nameplate's requests
            description: {{ "Requests end with status {{ $labels.code }}. Check the controller's log, its RBAC and admission webhooks." | quote }}
        - alert: NameplateQueueStuck
          expr: min_over_time(nameplate_queue_depth{ {{- $here -}} }[15m]) > 100 and on (namespace, pod) nameplate_leader == 1
          labels: {severity: warning}
          annotations:
            summary: Nameplate does not keep up
            description: Over 100 objects have waited for 15 minutes. Check the API server's latency and nameplate_reconcile_seconds.
{{- end }}
