{{- $settings := dict
  "NAMEPLATE_MODE" .Values.mode
  "NAMEPLATE_DISRUPTION_NODES" .Values.disruption.nodes
  "NAMEPLATE_DISRUPTION_PAUSE" .Values.disruption.pause
  "NAMEPLATE_INITIALIZE_NODES" .Values.initializeNodes
  "NAMEPLATE_CSR_APPROVE" .Values.csr.approve
  "NAMEPLATE_CSR_INSTANCE_METADATA" .Values.csr.instanceMetadata
  "NAMEPLATE_AWS_REGION" .Values.awsRegion
  "NAMEPLATE_CLUSTER_NAME" .Values.clusterName
  "QUARKUS_HTTP_PORT" (int .Values.port) -}}
{{- if .Values.apiServer.host -}}
  {{- $_ := set $settings "KUBERNETES_SERVICE_HOST" .Values.apiServer.host -}}
  {{- $_ := set $settings "KUBERNETES_SERVICE_PORT" (int .Values.apiServer.port) -}}
{{- end -}}
{{- $secrets := dict -}}
{{- range $name, $file := dict "cloud-config" .Values.cloudConfig "management-kubeconfig" .Values.managementKubeconfig -}}
  {{- if $file.secretName -}}
    {{- $_ := set $secrets $name $file -}}
    {{- $_ := set $settings (printf "NAMEPLATE_%s" $name | replace "-" "_" | upper) (printf "/etc/nameplate/%s/%s" $name $file.key) -}}
  {{- end -}}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "nameplate.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  {{- if .Values.bootstrap }}
  # A new pod needs the host port that the old one holds.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  selector:
    matchLabels:
      {{- include "nameplate.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "nameplate.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "nameplate.name" . | quote }}
      # A Service's variables would start with NAMEPLATE_, like the settings.
      enableServiceLinks: false
      {{- if .Values.bootstrap }}
      hostNetwork: true
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      # No user or group: OpenShift assigns its own, and elsewhere the image's applies.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      tolerations:
        # Taints that may stay on every Node until this controller has run.
        - {key: node.cloudprovider.kubernetes.io/uninitialized, operator: Exists, effect: NoSchedule}
        - {key: node.cluster.x-k8s.io/uninitialized, operator: Exists, effect: NoSchedule}
        - {key: startup-taint.cluster-autoscaler.kubernetes.io/nameplate, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
        - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
        {{- if .Values.bootstrap }}
        - {key: node.kubernetes.io/not-ready, operator: Exists}
        {{- end }}
        {{- with .Values.tolerations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      affinity:
        # The kubelet that runs this pod can read its token.
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]
        {{- $apart := dict "topologyKey" "kubernetes.io/hostname" "labelSelector" (dict "matchLabels" (include "nameplate.selector" . | fromYaml)) }}
        podAntiAffinity:
          {{- if .Values.bootstrap }}
          requiredDuringSchedulingIgnoredDuringExecution:
            {{- list $apart | toYaml | nindent 12 }}
          {{- else }}
          preferredDuringSchedulingIgnoredDuringExecution:
            {{- list (dict "weight" 100 "podAffinityTerm" $apart) | toYaml | nindent 12 }}
          {{- end }}
      containers:
        - name: controller
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: ["-XX:MaxRAM=$(MEMORY_LIMIT)", "-XX:MaximumHeapSizePercent=70", "-XX:+ExitOnOutOfMemoryError"]
          env:
            - name: MEMORY_LIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory}
            {{- range $name, $value := $settings }}
            {{- if $value }}
            - name: {{ $name }}
              value: {{ toString $value | replace "$" "$$" | quote }}
            {{- end }}
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- with .Values.envFrom }}
          envFrom:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - {name: http, containerPort: {{ .Values.port }}}
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- range $name, $_ := $secrets }}
            - {name: {{ $name }}, mountPath: /etc/nameplate/{{ $name }}, readOnly: true}
            {{- end }}
            {{- with .Values.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 16Mi}
        {{- range $name, $file := $secrets }}
        - name: {{ $name }}
          # 0440. Kubelet makes root the owner, so the process reads it through its group.
          secret: {secretName: {{ quote $file.secretName }}, defaultMode: 288}
        {{- end }}
        {{- with .Values.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
