# In the form that Horizon offers for download, which leaves the password out.
clouds:

  openstack:

    auth:

      auth_url: https://keystone.example:5000/v3

      username: "kube"
      project_id: 0123
      project_name: "Équipe 1"
      user_domain_name: "Default"

    region_name: "north"

    interface: "public"
    identity_api_version: 3
