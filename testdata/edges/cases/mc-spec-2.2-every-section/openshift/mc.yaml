apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-a
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  config:
    ignition:
      version: 2.2.0
      timeouts: {httpTotal: 0}
      config: {append: [{source: 'data:,x'}]}
      security: {tls: {certificateAuthorities: [{source: 'data:,ca'}]}}
    passwd:
      users: [{name: core, passwordHash: '', shell: /bin/sh, groups: [wheel], system: true}]
      groups: [{name: g, gid: 0}]
    systemd:
      units:
      - {name: a.service, enabled: false, mask: true, dropins: [{name: 1.conf, contents: ''}]}
    storage:
      files:
      - {filesystem: root, path: /c//d, append: true, contents: {source: 'data:,x'}, user: {id: 0}}
      - {filesystem: root, path: /b, overwrite: false, mode: 0, group: {id: 5}}
      directories: [{filesystem: root, path: /e/, mode: 1023}]
      links: [{filesystem: root, path: /l, target: /t, hard: true}]
      raid: [{name: r, level: raid1, devices: [/dev/a], spares: 1}]
      disks: [{device: /dev/a, wipeTable: true}]
