%global debug_package %{nil}
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio
%global reload [ ! -d /run/systemd/system ] || systemctl daemon-reload || :

Name: nameplate-agent
Version: %{agent_version}
Release: 1
Summary: Gives kubelet its identity before it registers
License: Apache-2.0

%description
Finds the machine's instance ID, node name and providerID, and hands them to
kubelet, k3s or RKE2 before each start.

%install
cp -a %{agent_root}/. %{buildroot}

%post
# Nothing is started or restarted: the agent first runs when kubelet next starts.
%{reload}

%postun
%{reload}

%files
%defattr(-,root,root)
/usr/bin/nameplate-agent
/usr/lib/systemd/system/*
%dir /usr/share/doc/nameplate-agent
%license /usr/share/doc/nameplate-agent/copyright
