# What release 0.1.0 stores in a cluster. Every later release must open it; never edit it.
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: infra
  namespace: openshift-machine-api
  annotations:
    nameplate.dev/carried-template: '{"version":1,"template":{"label tier":"gold","taint infra:NoSchedule":""},"superseded":{"label old":["1"],"label tier":["silver","tin"]}}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: nameplate-records-c
  labels: {nameplate.dev/records: "true"}
data:
  version: "1"
  records: '[{"keys":[{"key":"label tier","value":"gold"},{"key":"taint gpu:NoSchedule","value":"","policy":"gpu","definitionUid":"crd-uid","selector":"eb784a5d","allowedDisruption":true}],"nodeUids":["u1","v2"]}]'
---
apiVersion: nameplate.dev/v1alpha1
kind: NodePolicy
metadata: {name: gpu}
spec:
  match:
    names: ["gpu-*"]
    machineSelector: {matchLabels: {pool: gpu}}
    instanceMetadata: {role: gpu}
    nodeSelector: {matchLabels: {example.com/gpu: "true"}}
  trustNodeLabels: true
  labels: {node-role.kubernetes.io/gpu: ""}
  annotations: {note: hello}
  taints: [{key: gpu, effect: NoSchedule}]
