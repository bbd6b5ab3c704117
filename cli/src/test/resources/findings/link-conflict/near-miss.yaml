# The same hardware, in the other byte order.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-1}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
  nodeInfo: {systemUUID: "520a1e5c-3d7b-194e-9a60-0d2f4b6c8e01"}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  phase: Running
  nodeRef: {name: w-1, uid: uid-w-1}
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
