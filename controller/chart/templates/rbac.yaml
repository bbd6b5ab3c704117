{{- $writes := eq .Values.mode "apply" -}}
{{- $name := include "nameplate.name" . | quote -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "nameplate.clusterMetadata" . | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch{{ if $writes }}, patch{{ end }}]
  - apiGroups: [machine.openshift.io]
    resources: [machines, machines/status, machinesets]
    verbs: [get, list, watch{{ if $writes }}, patch{{ end }}]
  - apiGroups: [metal3.io]
    resources: [baremetalhosts, hardwaredata]
    verbs: [get, list, watch]
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters, machines]
    verbs: [get, list, watch]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [metal3clusters, metal3machines]
    verbs: [get, list, watch]
  - apiGroups: [machineconfiguration.openshift.io]
    resources: [machineconfigpools]
    verbs: [get, list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
  - apiGroups: [nameplate.dev]
    resources: [nodepolicies]
    verbs: [get, list, watch]
  {{- if $writes }}
  - apiGroups: [nameplate.dev]
    resources: [nodepolicies/status]
    verbs: [patch]
  {{- end }}
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  {{- if .Values.initializeNodes }}
  # A cloud controller's Lease tells that it is there.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch]
  {{- if $writes }}
  - apiGroups: [""]
    resources: [nodes/status]
    verbs: [patch]
  {{- end }}
  {{- end }}
  {{- if .Values.csr.approve }}
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [get, list, watch]
  {{- if $writes }}
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests/approval]
    verbs: [patch]
  - apiGroups: [certificates.k8s.io]
    resources: [signers]
    resourceNames: [kubernetes.io/kube-apiserver-client-kubelet, kubernetes.io/kubelet-serving]
    verbs: [approve]
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
rules:
  {{- if $writes }}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, watch, create, update, patch]
  {{- end }}
  # The records of which keys are ours.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch{{ if $writes }}, create, update, patch{{ end }}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "nameplate.clusterMetadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, namespace: {{ .Release.Namespace | quote }}, name: {{ $name }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, namespace: {{ .Release.Namespace | quote }}, name: {{ $name }}}
