path: /etc/node-sizing-enabled.env
mode: 0644
contents:
  inline: |
    # A KubeletConfig with systemReserved or autoSizingReserved replaces this file.
    SYSTEM_RESERVED_CPU=500m
    SYSTEM_RESERVED_MEMORY=1Gi
    SYSTEM_RESERVED_ES=1Gi
