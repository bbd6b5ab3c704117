# A provisioned host, and no provider to give its Node or Machine an ID.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-1}
status:
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  creationTimestamp: "2026-03-01T08:00:00Z"
status:
  phase: Running
  nodeRef: {name: w-1, uid: uid-w-1}
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: w-1
  namespace: openshift-machine-api
  uid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
spec: {consumerRef: {kind: Machine, name: w-1, namespace: openshift-machine-api}}
status:
  provisioning: {state: provisioned}
  hardware: {hostname: w-1, nics: [{ip: "192.0.2.11"}]}
