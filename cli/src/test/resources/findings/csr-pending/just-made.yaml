# An approver may be about to answer.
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
metadata: {name: csr-1, creationTimestamp: "2026-03-02T12:00:00Z"}
spec:
  signerName: kubernetes.io/kubelet-serving
  username: "system:node:w-1"
  groups: ["system:nodes"]
  usages: ["digital signature", "server auth"]
  request: "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkRUQ0J0UUlCQURBeE1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R0RBV0JnTlZCQU1NRDNONQpjM1JsYlRwdWIyUmxPbmN0TVRCWk1CTUdCeXFHU000OUFnRUdDQ3FHU000OUF3RUhBMElBQkxPWUxHLytqWHA1ClFJQmFPNE5BR2l3bzVpRkR4bDJ5VFpldkRJUCtUdFhwVlRlYXZHNXQrQlVnU2RUU1RhMmdZRnRNMGpHZjEzNVoKUWhZbHBQQlB1TCtnSWpBZ0Jna3Foa2lHOXcwQkNRNHhFekFSTUE4R0ExVWRFUVFJTUFhSEJNQUFBZ3N3Q2dZSQpLb1pJemowRUF3SURSd0F3UkFJZ1lUMkF0VzVqVVUvUGZzRjJGZWs0aDhvbVp0U2xkZFAzcjAvUXQ0U0FwRmdDCklIaU1HNjgvL0pyR0c5RStwd0tBOEdFWEsydTBjZFpzdVg2aWZ2N3hKc1M0Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo="
