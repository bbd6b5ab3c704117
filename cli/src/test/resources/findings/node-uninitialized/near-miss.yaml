# The Node is still joining.
apiVersion: v1
kind: Node
metadata: {name: w-1, uid: uid-w-1, creationTimestamp: "2026-03-02T11:55:00Z"}
spec:
  taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "False", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
