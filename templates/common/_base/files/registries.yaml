path: /etc/containers/registries.conf
mode: 0644
contents:
  inline: |
    # Images are named in full.
    unqualified-search-registries = []
