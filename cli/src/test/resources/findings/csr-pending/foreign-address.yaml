# The request lists another Node's address.
apiVersion: v1
kind: Node
metadata:
  name: w-1
  uid: uid-w-1
  creationTimestamp: "2026-03-01T08:00:00Z"
  annotations: {machine.openshift.io/machine: openshift-machine-api/w-1}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
status:
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T12:00:00Z"}]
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
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: csr-1, creationTimestamp: "2026-03-01T08:00:00Z"}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: "system:node:w-1"
  groups: ["system:nodes"]
  usages: ["digital signature", "server auth"]
  request: "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkZEQ0J1d0lCQURBeE1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R0RBV0JnTlZCQU1NRDNONQpjM1JsYlRwdWIyUmxPbmN0TVRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OUF3RUhBMElBQkJsZlFRSElEMjNICmhabW0wRG1kNGI3cCtRYUVETm9CTEFlMnI1S3RsMjRyNzVOd05xK2htanZPcEVvNkhCUFV5eWdXdDRaZEVNbUMKeG9NbmZNWE1EdE9nS0RBbUJna3Foa2lHOXcwQkNRNHhHVEFYTUJVR0ExVWRFUVFPTUF5SEJNQUFBZ3VIQk1BQQpBZ3d3Q2dZSUtvWkl6ajBFQXdJRFNBQXdSUUloQU84UTJNeW40dlM2cEFuT3JPVmdtcW9ENnZNbjlNazl6bFpzCk5YcTlmNXJsQWlBYjgwY2g4SUJXVkkwdWIyTVVWci9lZEdYaXNyRUs0ZDBscnpMQjc0R2x4QT09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo="
