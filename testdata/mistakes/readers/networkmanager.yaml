- name: key before a section
  want: ignored-keyfile
  says: "line 1"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "psk=hunter2\n[connection]\nid=a\ntype=ethernet\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: semicolon comment
  want: ignored-keyfile
  says: "line 4"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\ntype=ethernet\n; hunter2\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: no type
  want: ignored-keyfile
  says: "no type"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: dhcp
  want: ignored-keyfile
  says: "method=auto"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\ntype=ethernet\n[ipv4]\nmethod=dhcp\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: static
  want: ignored-keyfile
  says: "method=manual"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\ntype=ethernet\n[ipv4]\nmethod=static\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: space after the method
  want: ignored-keyfile
  says: "\"auto \""
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\ntype=ethernet\n[ipv4]\nmethod=auto \n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: no address
  want: ignored-keyfile
  says: "no valid address"
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\ntype=ethernet\n[ipv4]\nmethod=manual\naddress1=192.0.2.400/24\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: type from a section
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\nid=a\n[ethernet]\nmtu=9000\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: loosely written
  files: {/etc/NetworkManager/system-connections/a.nmconnection: "[connection]\r\nid=a\r\ntype=ethernet\r\n  # note\n[ipv4] \n method = manual\naddresses=192.0.2.1;24;192.0.2.2\n[ipv6]\nmethod=dhcp\n"}
  modes: {/etc/NetworkManager/system-connections/a.nmconnection: 0600}
- name: group can read, and no ending
  want: ignored-keyfile
  says: mode 0640
  unlike: &daemon only the daemon looks at this
  files: {/etc/NetworkManager/system-connections/a: "[connection]\nid=a\ntype=ethernet\n"}
  modes: {/etc/NetworkManager/system-connections/a: 0640}
- name: no mode, and another owner
  want: ignored-keyfile
  says: default mode
  unlike: *daemon
  spec: {config: {ignition: {version: 3.2.0}, storage: {files: [{user: {name: core},
    path: /etc/NetworkManager/system-connections/a.nmconnection, contents: {source: "data:,%5Bethernet%5D"}}]}}}
- {name: a certificate beside them, unlike: *daemon, files: {/etc/NetworkManager/system-connections/ca.pem: x}}
- name: the daemon's own config
  want: unloadable-config
  says: line 1
  unlike: *daemon
  files: {/etc/NetworkManager/conf.d/a.conf: "dns=none\n"}
