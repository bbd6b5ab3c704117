# Zone and type come as paths.
hostName: web-1
dmi:
  product_name: "Google Compute Engine"
metadata:
  /computeMetadata/v1/instance/id: "4520031799277581759"
  /computeMetadata/v1/instance/name: "web-1"
  /computeMetadata/v1/instance/zone: "projects/123/zones/europe-west4-a"
  /computeMetadata/v1/instance/machine-type: "projects/123/machineTypes/e2-medium"
  /computeMetadata/v1/instance/network-interfaces/0/ip: "10.164.0.2"
  /computeMetadata/v1/project/project-id: "shop-prod"
expected:
  platform: "gce"
  instanceId: "4520031799277581759"
  nodeName: "web-1"
  providerId: "gce://shop-prod/europe-west4-a/web-1"
  zone: "europe-west4-a"
  region: "europe-west4"
  instanceType: "e2-medium"
addresses: ["InternalIP 10.164.0.2"]
