path: /etc/crio/crio.conf.d/00-default
mode: 0644
contents:
  inline: |
    [crio.image]
    global_auth_file = "/var/lib/kubelet/config.json"
    pause_image = {{printf "%q" .Images.infraImageKey}}
    pause_image_auth_file = "/var/lib/kubelet/config.json"
    pause_command = "/usr/bin/pod"

    [crio.network]
    network_dir = "/etc/kubernetes/cni/net.d/"
    plugin_dirs = ["/var/lib/cni/bin"]

    [crio.runtime]
    cgroup_manager = "systemd"
    selinux = true
