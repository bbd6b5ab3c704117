# The autoscaler keeps scale-set IDs whole.
apiVersion: v1
kind: Node
metadata: {name: a, uid: uid-a, creationTimestamp: "2026-03-01T08:00:00Z"}
spec:
  providerID: "azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachineScaleSets/a/virtualMachines/0"
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: b, uid: uid-b, creationTimestamp: "2026-03-01T08:00:00Z"}
spec:
  providerID: "azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachineScaleSets/b/virtualMachines/0"
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
