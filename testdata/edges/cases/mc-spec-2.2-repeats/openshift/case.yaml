apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 2.2.0}
    passwd:
      users:
      - name: core
        sshAuthorizedKeys: [a, b]
      - name: core
        sshAuthorizedKeys: [c, a]
    storage:
      files:
      - contents: {source: 'data:,1'}
        filesystem: root
        mode: 420
        path: /a
      - contents: {source: ''}
        filesystem: root
        path: /b
      - contents: {source: 'data:,2'}
        filesystem: root
        mode: 384
        path: /a
        user: {name: core}
    systemd:
      units:
      - dropins:
        - {contents: a, name: 1.conf}
        name: a.service
      - {enable: true, name: b.service}
      - dropins:
        - {contents: b, name: 2.conf}
        enabled: false
        name: a.service
