apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata:
  creationTimestamp: null
  labels:
    performance.openshift.io/weak-owner-reference-name: empty
  name: performance-empty
spec:
  kubeletConfig:
    apiVersion: kubelet.config.k8s.io/v1beta1
    authentication:
      anonymous: {}
      webhook:
        cacheTTL: 0s
      x509: {}
    authorization:
      webhook:
        cacheAuthorizedTTL: 0s
        cacheUnauthorizedTTL: 0s
    containerRuntimeEndpoint: ""
    cpuManagerPolicy: static
    cpuManagerReconcilePeriod: 5s
    crashLoopBackOff: {}
    evictionHard:
      imagefs.available: 15%
      memory.available: 0%
      nodefs.available: 10%
      nodefs.inodesFree: 5%
    evictionPressureTransitionPeriod: 0s
    fileCheckFrequency: 0s
    httpCheckFrequency: 0s
    imageMaximumGCAge: 0s
    imageMinimumGCAge: 0s
    kind: KubeletConfiguration
    kubeReserved:
      memory: "0"
    logging:
      flushFrequency: 0
      options:
        json:
          infoBufferSize: "0"
        text:
          infoBufferSize: "0"
      verbosity: 0
    memoryManagerPolicy: Static
    memorySwap: {}
    nodeStatusReportFrequency: 0s
    nodeStatusUpdateFrequency: 0s
    reservedSystemCPUs: 0-1
    runtimeRequestTimeout: 0s
    shutdownGracePeriod: 0s
    shutdownGracePeriodCriticalPods: 0s
    streamingConnectionIdleTimeout: 0s
    syncFrequency: 0s
    systemReserved:
      memory: "0"
    topologyManagerPolicy: restricted
    volumeStatsAggPeriod: 0s
  machineConfigPoolSelector:
    matchLabels:
      pools.operator.machineconfiguration.openshift.io/worker: ""
status:
  conditions: null
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  creationTimestamp: null
  labels:
    machineconfiguration.openshift.io/role: worker
    performance.openshift.io/weak-owner-reference-name: empty
  name: 50-performance-empty
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      config:
        replace:
          verification: {}
      proxy: {}
      security:
        tls: {}
      timeouts: {}
      version: 3.2.0
    passwd: {}
    storage:
      files:
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL3NoCmVjaG8gInByb2JlIGh1Z2VwYWdlcy1hbGxvY2F0aW9uIHByaW50cyB7eyAuTm90aGluZyB9fSBhcyBpdCBpcyIK
          verification: {}
        group: {}
        mode: 448
        path: /usr/local/bin/hugepages-allocation.sh
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL3NoCmVjaG8gInByb2JlIHNldC1jcHVzLW9mZmxpbmUgcHJpbnRzIHt7IC5Ob3RoaW5nIH19IGFzIGl0IGlzIgo=
          verification: {}
        group: {}
        mode: 448
        path: /usr/local/bin/set-cpus-offline.sh
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL3NoCmVjaG8gInByb2JlIGNsZWFyLWlycWJhbGFuY2UtYmFubmVkLWNwdXMgcHJpbnRzIHt7IC5Ob3RoaW5nIH19IGFzIGl0IGlzIgo=
          verification: {}
        group: {}
        mode: 448
        path: /usr/local/bin/clear-irqbalance-banned-cpus.sh
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBydW50aW1lcwpbY3Jpby5ydW50aW1lXQppbmZyYV9jdHJfY3B1c2V0ID0gIjAtMSIK
          verification: {}
        group: {}
        mode: 420
        path: /etc/crio/crio.conf.d/99-runtimes.conf
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyEvYmluL3NoCmVjaG8gInByb2JlIGZvciBvdnMuc2xpY2UiCg==
          verification: {}
        group: {}
        mode: 448
        path: /usr/local/bin/cpuset-configure.sh
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBzbGljZSBvdnMuc2xpY2UK
          verification: {}
        group: {}
        mode: 420
        path: /etc/systemd/system/ovs.slice
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBkcm9wLWluIGZvciBvdnMuc2xpY2UK
          verification: {}
        group: {}
        mode: 420
        path: /etc/systemd/system/openvswitch.service.d/01-use-ovs-slice.conf
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBkcm9wLWluIGZvciBvdnMuc2xpY2UK
          verification: {}
        group: {}
        mode: 420
        path: /etc/systemd/system/ovs-vswitchd.service.d/01-use-ovs-slice.conf
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBkcm9wLWluIGZvciBvdnMuc2xpY2UK
          verification: {}
        group: {}
        mode: 420
        path: /etc/systemd/system/ovsdb-server.service.d/01-use-ovs-slice.conf
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,cHJvYmUgdHJpZ2dlciBmb3Igb3ZzLnNsaWNlCg==
          verification: {}
        group: {}
        mode: 420
        path: /var/lib/ovn-ic/etc/enable_dynamic_cpu_affinity
        user: {}
    systemd:
      units:
      - contents: |
          [Unit]
          Description=Move services to reserved cpuset
          Before=kubelet.service
          After=crio.service

          [Service]
          Type=oneshot
          ExecStart=/usr/local/bin/cpuset-configure.sh

          [Install]
          WantedBy=multi-user.target crio.service
        enabled: true
        name: cpuset-configure.service
      - contents: |
          [Unit]
          Description=Clear the IRQBalance Banned CPU mask early in the boot
          Before=kubelet.service
          Before=irqbalance.service

          [Service]
          Type=oneshot
          RemainAfterExit=true
          ExecStart=/usr/local/bin/clear-irqbalance-banned-cpus.sh

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: clear-irqbalance-banned-cpus.service
      - contents: |
          [Service]
          ExecStart=/bin/echo probe
          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: ocp-tuned-one-shot.service
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: default
  osImageURL: ""
