- name: URL
  want: unloadable-config
  says: "write a.example.com:5000"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'http://a.example.com:5000'\n"}
- name: mirror as a URL
  want: unloadable-config
  says: "https://b.example.com"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\n[[registry.mirror]]\nlocation = 'https://b.example.com'\n"}
- name: search as a URL
  want: unloadable-config
  says: "https://a.example.com"
  files: {/etc/containers/registries.conf.d/a.conf: "unqualified-search-registries = ['https://a.example.com']\n"}
- name: search with a path
  want: unloadable-config
  says: "a.example.com/b"
  files: {/etc/containers/registries.conf.d/a.conf: "unqualified-search-registries = ['a.example.com/b']\n"}
- name: search as a string
  want: unloadable-config
  says: "unqualified-search-registries"
  files: {/etc/containers/registries.conf.d/a.conf: "unqualified-search-registries = 'a.example.com'\n"}
- name: single brackets
  want: unloadable-config
  says: "registry"
  files: {/etc/containers/registries.conf.d/a.conf: "[registry]\nlocation = 'a.example.com'\n"}
- name: boolean as a string
  want: unloadable-config
  says: "insecure"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\ninsecure = 'true'\n"}
- name: no location
  want: unloadable-config
  says: "no location"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nprefix = 'a.example.com'\n"}
- name: wildcard with a path
  want: unloadable-config
  says: "*.example.com/a"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nprefix = '*.example.com/a'\n"}
- name: mirror with no location
  want: unloadable-config
  says: "a mirror of"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\n[[registry.mirror]]\ninsecure = true\n"}
- name: both ways to pull
  want: unloadable-config
  says: "mirror-by-digest-only"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\nmirror-by-digest-only = true\n[[registry.mirror]]\nlocation = 'b.example.com'\npull-from-mirror = 'all'\n"}
- name: unknown way to pull
  want: unloadable-config
  says: "digest-only"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\n[[registry.mirror]]\nlocation = 'b.example.com'\npull-from-mirror = 'digest'\n"}
- name: twice
  want: unloadable-config
  says: "twice"
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'a.example.com'\n[[registry]]\nlocation = 'a.example.com'\ninsecure = true\n"}
- name: old form
  want: unloadable-config
  says: "old tables"
  files: {/etc/containers/registries.conf.d/a.conf: "[registries.insecure]\nregistries = ['a.example.com']\n"}
- name: short names
  want: unloadable-config
  says: "permissive"
  files: {/etc/containers/registries.conf.d/a.conf: "short-name-mode = 'permisive'\n"}
- name: blocks the payload
  want: payload-shut-out
  says: quay.io
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nlocation = 'quay.io'\nblocked = true\n"}
- name: sound
  files: {/etc/containers/registries.conf.d/a.conf: "[[registry]]\nprefix = '*.example.com'\nblocked = true\n[[registry]]\nprefix = ''\nlocation = 'quay.io/'\nblocked = true\n[[registry.mirror]]\nlocation = 'b.example.com'\npull-from-mirror = 'tag-only'\n"}
- name: old form in the main file
  files: {/etc/containers/registries.conf: "[registries.search]\nregistries = ['a.example.com']\n"}
