# The host is there, but the ID cannot be made from it.
apiVersion: v1
kind: Node
metadata: {name: w-1}
status:
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: w-1
  namespace: openshift-machine-api
  annotations: {metal3.io/BareMetalHost: openshift-machine-api/h-1}
status:
  nodeRef: {name: w-1}
  addresses: [{type: InternalIP, address: "192.0.2.11"}]
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata: {name: h-1, namespace: openshift-machine-api}
spec: {consumerRef: {kind: Machine, name: w-1}}
status: {provisioning: {state: provisioned}}
