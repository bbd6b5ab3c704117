apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Secret
    metadata:
      name: cloud-config
    data:
      other: YQ==
    stringData:
      cloud.conf: |
        [Global]
        auth-url = https://keystone.example:5000/v3
        application-credential-id = 0123
        application-credential-secret = planted-secret
        ca-file = /etc/config/ca.crt
