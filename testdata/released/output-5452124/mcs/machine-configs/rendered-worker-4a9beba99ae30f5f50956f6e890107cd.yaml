apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    machineconfiguration.openshift.io/release-image-version: ""
  name: rendered-worker-4a9beba99ae30f5f50956f6e890107cd
  ownerReferences:
  - apiVersion: machineconfiguration.openshift.io/v1
    blockOwnerDeletion: true
    controller: true
    kind: MachineConfigPool
    name: worker
    uid: ""
spec:
  baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:56935b145dd236d1eef029351dbe3dba7141f0c2540c8f827f22f0521d0c87c7
  config:
    ignition:
      version: 3.5.0
    passwd:
      users:
      - name: core
        sshAuthorizedKeys:
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
          example
    storage:
      files:
      - contents:
          source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
      - contents:
          source: data:,KUBERNETES_SERVICE_HOST%3Dapi-int.demo.example.com%0AKUBERNETES_SERVICE_PORT%3D6443%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/apiserver-url.env
      - contents:
          source: data:,%5Bcrio.image%5D%0Aglobal_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Apause_image%20%3D%20%22quay.example.com%2Focp%2Fart%40sha256%3Adda1f5f0ff85559408cd386e695fca1207c809be706d24246367a7ffbbe5334c%22%0Apause_image_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Apause_command%20%3D%20%22%2Fusr%2Fbin%2Fpod%22%0A%0A%5Bcrio.network%5D%0Anetwork_dir%20%3D%20%22%2Fetc%2Fkubernetes%2Fcni%2Fnet.d%2F%22%0Aplugin_dirs%20%3D%20%5B%22%2Fvar%2Flib%2Fcni%2Fbin%22%5D%0A%0A%5Bcrio.runtime%5D%0Acgroup_manager%20%3D%20%22systemd%22%0Aselinux%20%3D%20true%0A
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/00-default
      - contents:
          source: data:,net.ipv4.ip_forward%20%3D%201%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/50-pod-networking.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOgogICAgZW5hYmxlZDogZmFsc2UKICB3ZWJob29rOgogICAgY2FjaGVUVEw6IDBzCiAgeDUwOToKICAgIGNsaWVudENBRmlsZTogL2V0Yy9rdWJlcm5ldGVzL2t1YmVsZXQtY2EuY3J0CmF1dGhvcml6YXRpb246CiAgd2ViaG9vazoKICAgIGNhY2hlQXV0aG9yaXplZFRUTDogMHMKICAgIGNhY2hlVW5hdXRob3JpemVkVFRMOiAwcwpjZ3JvdXBEcml2ZXI6IHN5c3RlbWQKY2x1c3RlckROUzoKLSAxNzIuMzAuMC4xMApjbHVzdGVyRG9tYWluOiBjbHVzdGVyLmxvY2FsCmNvbnRhaW5lclJ1bnRpbWVFbmRwb2ludDogdW5peDovLy92YXIvcnVuL2NyaW8vY3Jpby5zb2NrCmNwdU1hbmFnZXJSZWNvbmNpbGVQZXJpb2Q6IDBzCmNyYXNoTG9vcEJhY2tPZmY6IHt9CmV2aWN0aW9uUHJlc3N1cmVUcmFuc2l0aW9uUGVyaW9kOiAwcwpmZWF0dXJlR2F0ZXM6CiAgQVdTQ2x1c3Rlckhvc3RlZEROUzogZmFsc2UKICBBV1NDbHVzdGVySG9zdGVkRE5TSW5zdGFsbDogZmFsc2UKICBBV1NEZWRpY2F0ZWRIb3N0czogZmFsc2UKICBBV1NTZXJ2aWNlTEJOZXR3b3JrU2VjdXJpdHlHcm91cDogZmFsc2UKICBBZGRpdGlvbmFsUm91dGluZ0NhcGFiaWxpdGllczogdHJ1ZQogIEFkbWluTmV0d29ya1BvbGljeTogdHJ1ZQogIEFsaWJhYmFQbGF0Zm9ybTogdHJ1ZQogIEF1dG9tYXRlZEV0Y2RCYWNrdXA6IGZhbHNlCiAgQXp1cmVDbHVzdGVySG9zdGVkRE5TSW5zdGFsbDogZmFsc2UKICBBenVyZURlZGljYXRlZEhvc3RzOiBmYWxzZQogIEF6dXJlTXVsdGlEaXNrOiBmYWxzZQogIEF6dXJlV29ya2xvYWRJZGVudGl0eTogdHJ1ZQogIEJvb3RJbWFnZVNrZXdFbmZvcmNlbWVudDogZmFsc2UKICBCb290Y05vZGVNYW5hZ2VtZW50OiBmYWxzZQogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIENQTVNNYWNoaW5lTmFtZVByZWZpeDogdHJ1ZQogIENsdXN0ZXJBUElJbnN0YWxsOiBmYWxzZQogIENsdXN0ZXJBUElJbnN0YWxsSUJNQ2xvdWQ6IGZhbHNlCiAgQ2x1c3Rlck1vbml0b3JpbmdDb25maWc6IGZhbHNlCiAgQ2x1c3RlclZlcnNpb25PcGVyYXRvckNvbmZpZ3VyYXRpb246IGZhbHNlCiAgQ29uc29sZVBsdWdpbkNvbnRlbnRTZWN1cml0eVBvbGljeTogdHJ1ZQogIEROU05hbWVSZXNvbHZlcjogZmFsc2UKICBEdWFsUmVwbGljYTogZmFsc2UKICBEeWFubWljU2VydmljZUVuZHBvaW50SUJNQ2xvdWQ6IGZhbHNlCiAgRHluYW1pY1Jlc291cmNlQWxsb2NhdGlvbjogZmFsc2UKICBFdGNkQmFja2VuZFF1b3RhOiBmYWxzZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEV4YW1wbGU6IGZhbHNlCiAgRXhhbXBsZTI6IGZhbHNlCiAgRXh0ZXJuYWxPSURDOiB0cnVlCiAgRXh0ZXJuYWxPSURDV2l0aFVJREFuZEV4dHJhQ2xhaW1NYXBwaW5nczogdHJ1ZQogIEV4dGVybmFsU25hcHNob3RNZXRhZGF0YTogZmFsc2UKICBHQ1BDbHVzdGVySG9zdGVkRE5TOiBmYWxzZQogIEdDUENsdXN0ZXJIb3N0ZWRETlNJbnN0YWxsOiBmYWxzZQogIEdDUEN1c3RvbUFQSUVuZHBvaW50czogZmFsc2UKICBHQ1BDdXN0b21BUElFbmRwb2ludHNJbnN0YWxsOiBmYWxzZQogIEdhdGV3YXlBUEk6IHRydWUKICBHYXRld2F5QVBJQ29udHJvbGxlcjogdHJ1ZQogIEdhdGV3YXlBUElXaXRob3V0T0xNOiB0cnVlCiAgSGlnaGx5QXZhaWxhYmxlQXJiaXRlcjogdHJ1ZQogIEltYWdlTW9kZVN0YXR1c1JlcG9ydGluZzogZmFsc2UKICBJbWFnZVN0cmVhbUltcG9ydE1vZGU6IGZhbHNlCiAgSW1hZ2VWb2x1bWU6IHRydWUKICBJbmdyZXNzQ29udHJvbGxlckR5bmFtaWNDb25maWd1cmF0aW9uTWFuYWdlcjogZmFsc2UKICBJbmdyZXNzQ29udHJvbGxlckxCU3VibmV0c0FXUzogdHJ1ZQogIEluc2lnaHRzQ29uZmlnOiBmYWxzZQogIEluc2lnaHRzQ29uZmlnQVBJOiBmYWxzZQogIEluc2lnaHRzT25EZW1hbmREYXRhR2F0aGVyOiBmYWxzZQogIElycmVjb25jaWxhYmxlTWFjaGluZUNvbmZpZzogZmFsc2UKICBLTVNFbmNyeXB0aW9uUHJvdmlkZXI6IGZhbHNlCiAgS01TdjE6IHRydWUKICBNYWNoaW5lQVBJTWlncmF0aW9uOiBmYWxzZQogIE1hY2hpbmVBUElPcGVyYXRvckRpc2FibGVNYWNoaW5lSGVhbHRoQ2hlY2tDb250cm9sbGVyOiBmYWxzZQogIE1hY2hpbmVDb25maWdOb2RlczogdHJ1ZQogIE1hbmFnZWRCb290SW1hZ2VzOiB0cnVlCiAgTWFuYWdlZEJvb3RJbWFnZXNBV1M6IHRydWUKICBNYW5hZ2VkQm9vdEltYWdlc0F6dXJlOiBmYWxzZQogIE1hbmFnZWRCb290SW1hZ2VzdlNwaGVyZTogZmFsc2UKICBNYXhVbmF2YWlsYWJsZVN0YXRlZnVsU2V0OiBmYWxzZQogIE1ldHJpY3NDb2xsZWN0aW9uUHJvZmlsZXM6IHRydWUKICBNaW5pbXVtS3ViZWxldFZlcnNpb246IGZhbHNlCiAgTWl4ZWRDUFVzQWxsb2NhdGlvbjogZmFsc2UKICBNdWx0aUFyY2hJbnN0YWxsQXp1cmU6IGZhbHNlCiAgTXVsdGlEaXNrU2V0dXA6IGZhbHNlCiAgTXV0YXRpbmdBZG1pc3Npb25Qb2xpY3k6IGZhbHNlCiAgTmV0d29ya0RpYWdub3N0aWNzQ29uZmlnOiB0cnVlCiAgTmV0d29ya0xpdmVNaWdyYXRpb246IHRydWUKICBOZXR3b3JrU2VnbWVudGF0aW9uOiB0cnVlCiAgTmV3T0xNOiB0cnVlCiAgTmV3T0xNQ2F0YWxvZ2RBUElWMU1ldGFzOiBmYWxzZQogIE5ld09MTU93blNpbmdsZU5hbWVzcGFjZTogZmFsc2UKICBOZXdPTE1QcmVmbGlnaHRQZXJtaXNzaW9uQ2hlY2tzOiBmYWxzZQogIE5ld09MTVdlYmhvb2tQcm92aWRlck9wZW5zaGlmdFNlcnZpY2VDQTogZmFsc2UKICBOb1JlZ2lzdHJ5Q2x1c3Rlck9wZXJhdGlvbnM6IGZhbHNlCiAgTm9kZVN3YXA6IGZhbHNlCiAgTnV0YW5peE11bHRpU3VibmV0czogZmFsc2UKICBPVk5PYnNlcnZhYmlsaXR5OiBmYWxzZQogIE9wZW5TaGlmdFBvZFNlY3VyaXR5QWRtaXNzaW9uOiBmYWxzZQogIFBpbm5lZEltYWdlczogdHJ1ZQogIFByZWNvbmZpZ3VyZWRVRE5BZGRyZXNzZXM6IHRydWUKICBQcm9jTW91bnRUeXBlOiB0cnVlCiAgUm91dGVBZHZlcnRpc2VtZW50czogdHJ1ZQogIFJvdXRlRXh0ZXJuYWxDZXJ0aWZpY2F0ZTogdHJ1ZQogIFNFTGludXhNb3VudDogZmFsc2UKICBTZXJ2aWNlQWNjb3VudFRva2VuTm9kZUJpbmRpbmc6IHRydWUKICBTZXRFSVBGb3JOTEJJbmdyZXNzQ29udHJvbGxlcjogdHJ1ZQogIFNob3J0Q2VydFJvdGF0aW9uOiBmYWxzZQogIFNpZ25hdHVyZVN0b3JlczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCiAgU2lnc3RvcmVJbWFnZVZlcmlmaWNhdGlvblBLSTogZmFsc2UKICBTdG9yYWdlUGVyZm9ybWFudFNlY3VyaXR5UG9saWN5OiB0cnVlCiAgVHJhbnNsYXRlU3RyZWFtQ2xvc2VXZWJzb2NrZXRSZXF1ZXN0czogZmFsc2UKICBVcGdyYWRlU3RhdHVzOiB0cnVlCiAgVXNlck5hbWVzcGFjZXNQb2RTZWN1cml0eVN0YW5kYXJkczogdHJ1ZQogIFVzZXJOYW1lc3BhY2VzU3VwcG9ydDogdHJ1ZQogIFZTcGhlcmVDb25maWd1cmFibGVNYXhBbGxvd2VkQmxvY2tWb2x1bWVzUGVyTm9kZTogZmFsc2UKICBWU3BoZXJlSG9zdFZNR3JvdXBab25hbDogZmFsc2UKICBWU3BoZXJlTWl4ZWROb2RlRW52OiBmYWxzZQogIFZTcGhlcmVNdWx0aURpc2s6IHRydWUKICBWU3BoZXJlTXVsdGlOZXR3b3JrczogdHJ1ZQogIFZvbHVtZUF0dHJpYnV0ZXNDbGFzczogZmFsc2UKICBWb2x1bWVHcm91cFNuYXBzaG90OiBmYWxzZQpmaWxlQ2hlY2tGcmVxdWVuY3k6IDBzCmh0dHBDaGVja0ZyZXF1ZW5jeTogMHMKaW1hZ2VNYXhpbXVtR0NBZ2U6IDBzCmltYWdlTWluaW11bUdDQWdlOiAwcwpraW5kOiBLdWJlbGV0Q29uZmlndXJhdGlvbgpsb2dnaW5nOgogIGZsdXNoRnJlcXVlbmN5OiAwCiAgb3B0aW9uczoKICAgIGpzb246CiAgICAgIGluZm9CdWZmZXJTaXplOiAiMCIKICAgIHRleHQ6CiAgICAgIGluZm9CdWZmZXJTaXplOiAiMCIKICB2ZXJib3NpdHk6IDAKbWF4UG9kczogMjUwCm1lbW9yeVN3YXA6IHt9Cm5vZGVTdGF0dXNSZXBvcnRGcmVxdWVuY3k6IDBzCm5vZGVTdGF0dXNVcGRhdGVGcmVxdWVuY3k6IDBzCnJvdGF0ZUNlcnRpZmljYXRlczogdHJ1ZQpydW50aW1lUmVxdWVzdFRpbWVvdXQ6IDBzCnNlcnZlclRMU0Jvb3RzdHJhcDogdHJ1ZQpzaHV0ZG93bkdyYWNlUGVyaW9kOiAwcwpzaHV0ZG93bkdyYWNlUGVyaW9kQ3JpdGljYWxQb2RzOiAwcwpzdGF0aWNQb2RQYXRoOiAvZXRjL2t1YmVybmV0ZXMvbWFuaWZlc3RzCnN0cmVhbWluZ0Nvbm5lY3Rpb25JZGxlVGltZW91dDogMHMKc3luY0ZyZXF1ZW5jeTogMHMKdGxzQ2lwaGVyU3VpdGVzOgotIFRMU19BRVNfMTI4X0dDTV9TSEEyNTYKLSBUTFNfQUVTXzI1Nl9HQ01fU0hBMzg0Ci0gVExTX0NIQUNIQTIwX1BPTFkxMzA1X1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMTI4X0dDTV9TSEEyNTYKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfUlNBX1dJVEhfQUVTXzI1Nl9HQ01fU0hBMzg0Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0NIQUNIQTIwX1BPTFkxMzA1X1NIQTI1Ngp0bHNNaW5WZXJzaW9uOiBWZXJzaW9uVExTMTIKdm9sdW1lU3RhdHNBZ2dQZXJpb2Q6IDBzCg==
        mode: 420
        overwrite: true
        path: /etc/kubernetes/kubelet.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
        mode: 420
        overwrite: true
        path: /etc/node-sizing-enabled.env
      - contents:
          source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/policy.json
      - contents:
          source: data:,%23%20Every%20unit%20that%20reaches%20outside%20the%20cluster%20reads%20this.%0A
        mode: 384
        overwrite: true
        path: /etc/mco/proxy.env
      - contents:
          source: data:,%7B%22auths%22%3A%7B%22quay.example.com%22%3A%7B%22auth%22%3A%22bm90OnJlYWw%3D%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
        mode: 384
        overwrite: true
        path: /var/lib/kubelet/config.json
      - contents:
          source: data:,%23%20Images%20are%20named%20in%20full.%0Aunqualified-search-registries%20%3D%20%5B%5D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/registries.conf
      - contents:
          source: data:,NODE_LABELS%3Dnode-role.kubernetes.io%2Fworker%0ANODE_TAINTS%3D%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/kubelet-role.env
      - contents:
          source: data:,-----BEGIN%20CERTIFICATE-----%0AMIIBnzCCAUWgAwIBAgIUXht6XWbWccsV5NZBc8BlxnYA6pEwCgYIKoZIzj0EAwIw%0AJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHcm9vdC1jYTAgFw0yNjEyMjUw%0ANTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G%0AA1UEAwwHcm9vdC1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABPGYqTdlMkZG%0Af5VsNY4OhZwspgghs9vsqMJDDQ95ex55aChS%2BcnjRGb69emkaNNNM6Ajtjb4m9sy%0A2Jb0xjYEG82jUzBRMB0GA1UdDgQWBBQOY%2BLoaVuBIyGnz0yDdFSAMrg9pDAfBgNV%0AHSMEGDAWgBQOY%2BLoaVuBIyGnz0yDdFSAMrg9pDAPBgNVHRMBAf8EBTADAQH%2FMAoG%0ACCqGSM49BAMCA0gAMEUCIQCh93LQkxIVXse%2B2k9vsoPlZOHW3kO%2BeqhsQ8eiSLKl%0AeQIgfL4jQPV%2FqduK%2F1JNC8YUutIO2jfWUoOv6TmoKcCwHJE%3D%0A-----END%20CERTIFICATE-----%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/ca.crt
      - contents:
          source: data:,%5Bstorage%5D%0Agraphroot%20%3D%20%22%2Fvar%2Flib%2Fcontainers%2Fstorage%22%0Arunroot%20%3D%20%22%2Frun%2Fcontainers%2Fstorage%22%0Adriver%20%3D%20%22overlay%22%0A
        mode: 420
        overwrite: true
        path: /etc/containers/storage.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,cXVheS5leGFtcGxlLmNvbS9hZ2VudDoxLjQKcXVheS5leGFtcGxlLmNvbS9vY3AvYXJ0QHNoYTI1NjpkZGExZjVmMGZmODU1NTk0MDhjZDM4NmU2OTVmY2ExMjA3YzgwOWJlNzA2ZDI0MjQ2MzY3YTdmZmJiZTUzMzRjCg==
        mode: 420
        overwrite: true
        path: /etc/bootstrap-render/prepull/worker.images
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL2Jhc2gKIyBVc2FnZTogYm9vdHN0cmFwLXJlbmRlci1wcmVwdWxsIExJU1QKIyBQdWxscyB0aGUgaW1hZ2VzIGluIExJU1QsIG9uZSBhIGxpbmUsIHNpZGUgYnkgc2lkZS4gcG9kbWFuIHNoYXJlcyBDUkktTydzCiMgc3RvcmFnZSwgYW5kIHRha2VzIG1pcnJvcnMgZnJvbSByZWdpc3RyaWVzLmNvbmYgYW5kIHRoZSBwcm94eSBmcm9tIHRoZSBlbnZpcm9ubWVudC4Kc2V0IC11CgphdXRoZmlsZT0ke1BSRVBVTExfQVVUSEZJTEU6LS92YXIvbGliL2t1YmVsZXQvY29uZmlnLmpzb259CmF0dGVtcHRzPSR7UFJFUFVMTF9BVFRFTVBUUzotNn0KZmlyc3RfZGVsYXk9JHtQUkVQVUxMX0RFTEFZOi0yfQphdF9vbmNlPSR7UFJFUFVMTF9KT0JTOi00fQoKb3B0aW9ucz0oLS1xdWlldCkKaWYgWyAtZSAiJGF1dGhmaWxlIiBdOyB0aGVuCiAgb3B0aW9ucys9KC0tYXV0aGZpbGUgIiRhdXRoZmlsZSIpCmZpCgpwdWxsKCkgewogIGxvY2FsIGltYWdlPSQxIGRlbGF5PSRmaXJzdF9kZWxheSBhdHRlbXB0CiAgaWYgcG9kbWFuIGltYWdlIGV4aXN0cyAtLSAiJGltYWdlIjsgdGhlbgogICAgZWNobyAicHJlc2VudDogJGltYWdlIgogICAgcmV0dXJuIDAKICBmaQogIGZvciAoKGF0dGVtcHQgPSAxOyA7IGF0dGVtcHQrKykpOyBkbwogICAgaWYgcG9kbWFuIHB1bGwgIiR7b3B0aW9uc1tAXX0iIC0tICIkaW1hZ2UiID4vZGV2L251bGw7IHRoZW4KICAgICAgZWNobyAicHVsbGVkOiAkaW1hZ2UiCiAgICAgIHJldHVybiAwCiAgICBmaQogICAgaWYgKChhdHRlbXB0ID49IGF0dGVtcHRzKSk7IHRoZW4KICAgICAgZWNobyAiZ2F2ZSB1cCBhZnRlciAkYXR0ZW1wdCBhdHRlbXB0czogJGltYWdlIiA+JjIKICAgICAgcmV0dXJuIDEKICAgIGZpCiAgICBlY2hvICJhdHRlbXB0ICRhdHRlbXB0IGZhaWxlZCwgbmV4dCBpbiAkZGVsYXkgczogJGltYWdlIiA+JjIKICAgIHNsZWVwICIkZGVsYXkiCiAgICBkZWxheT0kKChkZWxheSAqIDIpKQogIGRvbmUKfQoKbWFwZmlsZSAtdCBpbWFnZXMgPCIkMSIgfHwgZXhpdCAxCnB1bGxzPSgpCmZvciBpbWFnZSBpbiAiJHtpbWFnZXNbQF19IjsgZG8KICB3aGlsZSAoKCQoam9icyAtcnAgfCB3YyAtbCkgPj0gYXRfb25jZSkpOyBkbwogICAgc2xlZXAgMC4yCiAgZG9uZQogIHB1bGwgIiRpbWFnZSIgJgogIHB1bGxzKz0oJCEpCmRvbmUKCnN0YXR1cz0wCmZvciBwaWQgaW4gIiR7cHVsbHNbQF19IjsgZG8KICB3YWl0ICIkcGlkIiB8fCBzdGF0dXM9MQpkb25lCmV4aXQgIiRzdGF0dXMiCg==
        mode: 493
        overwrite: true
        path: /usr/local/bin/bootstrap-render-prepull
    systemd:
      units:
      - dropins:
        - contents: |
            [Service]
            EnvironmentFile=/etc/mco/proxy.env
          name: 10-proxy.conf
        enabled: true
        name: crio.service
      - contents: |
          [Unit]
          Description=Kubernetes node agent
          Wants=network-online.target crio.service
          After=network-online.target crio.service

          [Service]
          Type=notify
          Environment=KUBELET_LOG_LEVEL=2
          EnvironmentFile=/etc/mco/proxy.env
          EnvironmentFile=/etc/node-sizing-enabled.env
          EnvironmentFile=/etc/kubernetes/kubelet-role.env
          ExecStartPre=/usr/bin/env mkdir -p /etc/kubernetes/manifests
          ExecStart=/usr/bin/env kubelet \
            --config=/etc/kubernetes/kubelet.conf \
            --bootstrap-kubeconfig=/etc/kubernetes/kubeconfig \
            --kubeconfig=/var/lib/kubelet/kubeconfig \
            --node-labels=${NODE_LABELS} \
            --register-with-taints=${NODE_TAINTS} \
            --system-reserved=cpu=${SYSTEM_RESERVED_CPU},memory=${SYSTEM_RESERVED_MEMORY},ephemeral-storage=${SYSTEM_RESERVED_ES} \
            --v=${KUBELET_LOG_LEVEL}
          Restart=always
          RestartSec=10

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: kubelet.service
      - contents: |
          [Unit]
          Description=Pull the images of pool worker ahead of need
          Wants=network-online.target
          After=network-online.target crio-wipe.service
          Before=kubelet.service

          [Service]
          Type=oneshot
          RemainAfterExit=yes
          EnvironmentFile=-/etc/mco/proxy.env
          ExecStart=/bin/bash /usr/local/bin/bootstrap-render-prepull /etc/bootstrap-render/prepull/worker.images
          TimeoutStartSec=600

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: bootstrap-render-prepull-worker.service
  extensions: []
  fips: false
  kernelArguments:
  - systemd.unified_cgroup_hierarchy=1
  - cgroup_no_v1="all"
  - psi=0
  kernelType: default
  osImageURL: quay.example.com/ocp/art@sha256:acfab18e1cc11fe38295a05f001f5ab2718a4cd3b1dc8a2c7adb2404639ee227
