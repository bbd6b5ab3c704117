# The host kept its UID.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec: {providerID: "metal3://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: w-1, namespace: prod, labels: {cluster.x-k8s.io/cluster-name: prod}}
spec:
  clusterName: prod
  providerID: "metal3://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  infrastructureRef: {kind: Metal3Machine, name: w-1}
status: {phase: Running, nodeRef: {name: w-1}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3Machine
metadata: {name: w-1, namespace: prod}
spec: {providerID: "metal3://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata: {name: w-1, namespace: prod, uid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
spec: {consumerRef: {kind: Metal3Machine, name: w-1, namespace: prod}}
status:
  provisioning: {state: provisioned}
  hardware: {hostname: w-1, nics: [{ip: "192.0.2.11"}]}
