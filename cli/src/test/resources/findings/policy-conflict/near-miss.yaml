# They agree.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  labels: {example.com/tier: gold}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: nameplate.dev/v1alpha1
kind: NodePolicy
metadata: {name: a}
spec: {match: {names: ["*"]}, labels: {example.com/tier: gold}}
---
apiVersion: nameplate.dev/v1alpha1
kind: NodePolicy
metadata: {name: b}
spec: {match: {names: ["*"]}, labels: {example.com/tier: gold}}
