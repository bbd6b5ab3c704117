# Nothing says that this was saved just as the Nodes were made.
apiVersion: v1
kind: Node
metadata: {name: w-1, creationTimestamp: "2024-01-01T00:00:00Z"}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
---
apiVersion: v1
kind: Node
metadata: {name: w-2, creationTimestamp: "2024-01-01T00:00:00Z"}
spec: {providerID: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"}
