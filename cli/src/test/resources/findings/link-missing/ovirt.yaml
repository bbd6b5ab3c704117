# The Machine has no address, and the Node no providerID.
apiVersion: v1
kind: Node
metadata: {name: infra-x1, uid: uid-infra-x1, creationTimestamp: "2026-03-01T08:00:00Z"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: infra-x1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
spec:
  providerID: "ovirt://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  metadata: {labels: {node-role.kubernetes.io/infra: ""}}
status: {phase: Provisioned}
