# A manifest, before it is applied.
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: infra, namespace: openshift-machine-api}
spec:
  template: {metadata: {labels: {node-role.kubernetes.io/infra: ""}}, spec: {metadata: {labels: {}}}}
