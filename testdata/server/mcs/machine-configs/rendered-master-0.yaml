apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: rendered-master-0
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: COMMIT
    machineconfiguration.openshift.io/release-image-version: ""
  ownerReferences:
  - apiVersion: machineconfiguration.openshift.io/v1
    blockOwnerDeletion: true
    controller: true
    kind: MachineConfigPool
    name: master
    uid: ""
spec:
  osImageURL: registry.example.com/os:1
  baseOSExtensionsContainerImage: registry.example.com/extensions:1
  kernelArguments: ['a="<b>"']
  kernelType: default
  extensions: []
  fips: false
  config:
    ignition: {version: 3.4.0}
    kernelArguments: {shouldExist: [quiet]}
    passwd:
      users: [{name: core, sshAuthorizedKeys: [ssh-ed25519 AAAA made-up]}]
    storage:
      files:
      - {path: /etc/kubernetes/kubelet-ca.crt, mode: 384, overwrite: true, contents: {source: "data:,old"}}
      - {path: /etc/motd, mode: 420, overwrite: true, contents: {source: "data:,hello", compression: ""}}
    systemd:
      units:
      - {name: a.service, enabled: true, contents: "[Service]\nExecStart=/bin/sh -c 'a && b > é'\n[Install]\nWantedBy=multi-user.target\n"}
