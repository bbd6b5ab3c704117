image:
  # The name inside the image archive. After pushing the image to a registry, put its name here.
  repository: localhost/nameplate-controller
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One replica leads; the other takes over when it fails.
replicas: 2

# "observe" only reports, and gets no right to change a Node or a Machine.
mode: apply

# The pace of disruptive changes that have consent. Empty means the controller's default.
disruption:
  # How many Nodes go at a time.
  nodes: null
  # The least time that each of them holds its turn, such as 5m.
  pause: ""

# Stand in for a missing cloud controller. Needs cloudConfig.secretName or awsRegion.
initializeNodes: false

csr:
  # Approve kubelet's certificate requests that a Machine or an instance vouches for.
  approve: false
  # The Nova metadata or EC2 tag, as key or key=value, that marks this cluster's instances.
  instanceMetadata: ""

# A Secret in the release's namespace with a cloud.conf. Turns the OpenStack inventory on.
cloudConfig:
  secretName: ""
  key: cloud.conf

# Turns the EC2 inventory on. Credentials come from serviceAccount.annotations, env or envFrom.
awsRegion: ""

# A Secret with the kubeconfig of the Cluster API management cluster, if that is another cluster.
managementKubeconfig:
  secretName: ""
  key: kubeconfig

# This cluster's Cluster API name, as name or namespace/name.
clusterName: ""

# For a cluster with no pod network yet: the host's network, Nodes that are not Ready, and at most
# one replica a Node. On OpenShift it needs the hostnetwork-v2 SCC.
bootstrap: false

# Where the API server is, when its Service address does not work yet.
apiServer:
  host: ""
  port: 6443

# Health and metrics. With bootstrap it is a port of the host.
port: 8080

# Sized for 5,000 Nodes; see docs/performance.md. The heap follows the memory limit.
resources:
  requests:
    cpu: 20m
    memory: 128Mi
  limits:
    memory: 384Mi

serviceAccount:
  annotations: {}

# Both need the Prometheus Operator's CRDs.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
alerts:
  enabled: false
  labels: {}

nodeSelector:
  kubernetes.io/os: linux
# Added to the tolerations that the controller needs.
tolerations: []
priorityClassName: ""
podAnnotations: {}
podLabels: {}
env: []
envFrom: []
volumes: []
volumeMounts: []
