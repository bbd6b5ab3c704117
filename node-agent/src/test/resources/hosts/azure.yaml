# Generation 1, with the UUID in the other byte order.
hostName: Web-1
dmi:
  chassis_asset_tag: "7783-7084-3265-9085-8269-3286-77"
  product_uuid: "520a1e5c-3d7b-194e-9a60-0d2f4b6c8e01"
metadata:
  /metadata/instance: |
    {
     "compute": {
      "vmId": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01",
      "name": "Web-1",
      "location": "WestEurope",
      "zone": "2",
      "vmSize": "Standard_D2s_v5",
      "resourceId": "/subscriptions/AB-12/resourceGroups/Prod_RG(EU)/providers/Microsoft.Compute/virtualMachines/Web-1"
     },
     "network": {
      "interface": [
       {
        "ipv4": {
         "ipAddress": [
          {
           "privateIpAddress": "10.0.0.4",
           "publicIpAddress": ""
          }
         ]
        },
        "ipv6": {
         "ipAddress": []
        }
       }
      ]
     }
    }
expected:
  platform: "azure"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "web-1"
  providerId: "azure:///subscriptions/ab-12/resourceGroups/prod_rg(eu)/providers/Microsoft.Compute/virtualMachines/Web-1"
  zone: "westeurope-2"
  region: "westeurope"
  instanceType: "Standard_D2s_v5"
addresses: ["InternalIP 10.0.0.4"]
