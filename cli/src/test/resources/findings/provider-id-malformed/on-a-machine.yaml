# There is no Node to register again.
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata: {name: w-1, namespace: openshift-machine-api}
spec: {providerID: "openstack:///w-1"}
