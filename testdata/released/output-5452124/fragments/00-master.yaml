apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
  labels:
    machineconfiguration.openshift.io/role: master
  name: 00-master
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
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
          source: data:,apiVersion%3A%20kubelet.config.k8s.io%2Fv1beta1%0Akind%3A%20KubeletConfiguration%0AcontainerRuntimeEndpoint%3A%20unix%3A%2F%2F%2Fvar%2Frun%2Fcrio%2Fcrio.sock%0AstaticPodPath%3A%20%2Fetc%2Fkubernetes%2Fmanifests%0AcgroupDriver%3A%20systemd%0AclusterDomain%3A%20cluster.local%0AclusterDNS%3A%20%5B%22172.30.0.10%22%5D%0AmaxPods%3A%20250%0A%23%20The%20machine-config%20server%20hands%20each%20new%20node%20this%20CA%20and%20its%20first%20kubeconfig.%0Aauthentication%3A%0A%20%20x509%3A%20%7BclientCAFile%3A%20%2Fetc%2Fkubernetes%2Fkubelet-ca.crt%7D%0A%20%20anonymous%3A%20%7Benabled%3A%20false%7D%0ArotateCertificates%3A%20true%0AserverTLSBootstrap%3A%20true%0AtlsMinVersion%3A%20%22VersionTLS12%22%0AtlsCipherSuites%3A%20%5BTLS_AES_128_GCM_SHA256%2C%20TLS_AES_256_GCM_SHA384%2C%20TLS_CHACHA20_POLY1305_SHA256%2C%20TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256%2C%20TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256%2C%20TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384%2C%20TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384%2C%20TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256%2C%20TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256%5D%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/kubelet.conf
      - contents:
          source: data:,%23%20A%20KubeletConfig%20with%20systemReserved%20replaces%20this%20file.%0ASYSTEM_RESERVED_CPU%3D500m%0ASYSTEM_RESERVED_MEMORY%3D1Gi%0ASYSTEM_RESERVED_ES%3D1Gi%0A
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
          source: data:,NODE_LABELS%3Dnode-role.kubernetes.io%2Fcontrol-plane%2Cnode-role.kubernetes.io%2Fmaster%0ANODE_TAINTS%3Dnode-role.kubernetes.io%2Fmaster%3D%3ANoSchedule%0A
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
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: quay.example.com/ocp/art@sha256:acfab18e1cc11fe38295a05f001f5ab2718a4cd3b1dc8a2c7adb2404639ee227
