path: /etc/crio/crio.conf.d/00-default
mode: 0644
contents:
  inline: |
    [crio.image]
    global_auth_file = "/var/lib/kubelet/config.json"
    pause_image = {{printf "%q" .Images.infraImageKey}}
    pause_image_auth_file = "/var/lib/kubelet/config.json"
    # Empty means the image's own entry point.
    pause_command = ""

    [crio.runtime]
    cgroup_manager = "systemd"

    # A ContainerRuntimeConfig chooses one of these. CRI-O finds each on the PATH, and needs only the default one.
    [crio.runtime.runtimes.crun]
    runtime_root = "/run/crun"

    [crio.runtime.runtimes.runc]
    runtime_root = "/run/runc"
