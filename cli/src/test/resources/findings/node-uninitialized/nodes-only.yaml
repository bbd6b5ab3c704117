# The dump cannot tell which.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec:
  taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
