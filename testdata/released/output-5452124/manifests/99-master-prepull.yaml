apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels:
    machineconfiguration.openshift.io/role: master
  name: 99-master-prepull
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      version: 3.2.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:text/plain;charset=utf-8;base64,cXVheS5leGFtcGxlLmNvbS9hZ2VudDoxLjQKcXVheS5leGFtcGxlLmNvbS9vY3AvYXJ0QHNoYTI1NjpkZGExZjVmMGZmODU1NTk0MDhjZDM4NmU2OTVmY2ExMjA3YzgwOWJlNzA2ZDI0MjQ2MzY3YTdmZmJiZTUzMzRjCnF1YXkuZXhhbXBsZS5jb20vb3JpZ2luOnYzLjExLjAK
        mode: 420
        overwrite: true
        path: /etc/bootstrap-render/prepull/master.images
      - contents:
          compression: ""
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL2Jhc2gKIyBVc2FnZTogYm9vdHN0cmFwLXJlbmRlci1wcmVwdWxsIExJU1QKIyBQdWxscyB0aGUgaW1hZ2VzIGluIExJU1QsIG9uZSBhIGxpbmUsIHNpZGUgYnkgc2lkZS4gcG9kbWFuIHNoYXJlcyBDUkktTydzCiMgc3RvcmFnZSwgYW5kIHRha2VzIG1pcnJvcnMgZnJvbSByZWdpc3RyaWVzLmNvbmYgYW5kIHRoZSBwcm94eSBmcm9tIHRoZSBlbnZpcm9ubWVudC4Kc2V0IC11CgphdXRoZmlsZT0ke1BSRVBVTExfQVVUSEZJTEU6LS92YXIvbGliL2t1YmVsZXQvY29uZmlnLmpzb259CmF0dGVtcHRzPSR7UFJFUFVMTF9BVFRFTVBUUzotNn0KZmlyc3RfZGVsYXk9JHtQUkVQVUxMX0RFTEFZOi0yfQphdF9vbmNlPSR7UFJFUFVMTF9KT0JTOi00fQoKb3B0aW9ucz0oLS1xdWlldCkKaWYgWyAtZSAiJGF1dGhmaWxlIiBdOyB0aGVuCiAgb3B0aW9ucys9KC0tYXV0aGZpbGUgIiRhdXRoZmlsZSIpCmZpCgpwdWxsKCkgewogIGxvY2FsIGltYWdlPSQxIGRlbGF5PSRmaXJzdF9kZWxheSBhdHRlbXB0CiAgaWYgcG9kbWFuIGltYWdlIGV4aXN0cyAtLSAiJGltYWdlIjsgdGhlbgogICAgZWNobyAicHJlc2VudDogJGltYWdlIgogICAgcmV0dXJuIDAKICBmaQogIGZvciAoKGF0dGVtcHQgPSAxOyA7IGF0dGVtcHQrKykpOyBkbwogICAgaWYgcG9kbWFuIHB1bGwgIiR7b3B0aW9uc1tAXX0iIC0tICIkaW1hZ2UiID4vZGV2L251bGw7IHRoZW4KICAgICAgZWNobyAicHVsbGVkOiAkaW1hZ2UiCiAgICAgIHJldHVybiAwCiAgICBmaQogICAgaWYgKChhdHRlbXB0ID49IGF0dGVtcHRzKSk7IHRoZW4KICAgICAgZWNobyAiZ2F2ZSB1cCBhZnRlciAkYXR0ZW1wdCBhdHRlbXB0czogJGltYWdlIiA+JjIKICAgICAgcmV0dXJuIDEKICAgIGZpCiAgICBlY2hvICJhdHRlbXB0ICRhdHRlbXB0IGZhaWxlZCwgbmV4dCBpbiAkZGVsYXkgczogJGltYWdlIiA+JjIKICAgIHNsZWVwICIkZGVsYXkiCiAgICBkZWxheT0kKChkZWxheSAqIDIpKQogIGRvbmUKfQoKbWFwZmlsZSAtdCBpbWFnZXMgPCIkMSIgfHwgZXhpdCAxCnB1bGxzPSgpCmZvciBpbWFnZSBpbiAiJHtpbWFnZXNbQF19IjsgZG8KICB3aGlsZSAoKCQoam9icyAtcnAgfCB3YyAtbCkgPj0gYXRfb25jZSkpOyBkbwogICAgc2xlZXAgMC4yCiAgZG9uZQogIHB1bGwgIiRpbWFnZSIgJgogIHB1bGxzKz0oJCEpCmRvbmUKCnN0YXR1cz0wCmZvciBwaWQgaW4gIiR7cHVsbHNbQF19IjsgZG8KICB3YWl0ICIkcGlkIiB8fCBzdGF0dXM9MQpkb25lCmV4aXQgIiRzdGF0dXMiCg==
        mode: 493
        overwrite: true
        path: /usr/local/bin/bootstrap-render-prepull
    systemd:
      units:
      - contents: |
          [Unit]
          Description=Pull the images of pool master ahead of need
          Wants=network-online.target
          After=network-online.target crio-wipe.service
          Before=kubelet.service

          [Service]
          Type=oneshot
          RemainAfterExit=yes
          EnvironmentFile=-/etc/mco/proxy.env
          ExecStart=/bin/bash /usr/local/bin/bootstrap-render-prepull /etc/bootstrap-render/prepull/master.images
          TimeoutStartSec=600

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: bootstrap-render-prepull-master.service
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: ""
