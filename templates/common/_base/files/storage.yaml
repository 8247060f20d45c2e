path: /etc/containers/storage.conf
mode: 0644
contents:
  inline: |
    [storage]
    graphroot = "/var/lib/containers/storage"
    runroot = "/run/containers/storage"
    driver = "overlay"
