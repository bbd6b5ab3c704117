{{- define "nameplate.name" -}}
{{- ternary .Release.Name (printf "%s-nameplate" .Release.Name) (contains "nameplate" .Release.Name) -}}
{{- end -}}

{{- define "nameplate.selector" -}}
app.kubernetes.io/name: nameplate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "nameplate.labels" -}}
{{ include "nameplate.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end -}}

{{/* Ends in the labels, so that a caller can add to them. */}}
{{- define "nameplate.clusterMetadata" -}}
name: {{ include "nameplate.name" . | quote }}
labels:
  {{- include "nameplate.labels" . | nindent 2 }}
{{- end -}}

{{- define "nameplate.metadata" -}}
namespace: {{ .Release.Namespace | quote }}
{{ include "nameplate.clusterMetadata" . }}
{{- end -}}
