{{if index .Images "etcdKey" -}}
path: /etc/kubernetes/manifests/etcd-member.yaml
mode: 0644
contents:
  inline: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: etcd-member
      namespace: openshift-etcd
      labels:
        k8s-app: etcd
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      tolerations:
      - operator: Exists
      initContainers:
    {{- if .EtcdOperatorEnabled}}
      # The etcd operator issues this member's certificates, and adds it to the cluster.
      - name: wait-for-operator
        image: {{printf "%q" (index .Images "clusterEtcdOperatorImageKey")}}
        command:
        - /bin/sh
        - -c
        - until [ -s /etc/ssl/etcd/peer.crt ] && [ -s /etc/ssl/etcd/member.env ]; do sleep 5; done
    {{- else}}
      # On its own, the member asks the bootstrap node's signer for its certificate.
      - name: request-certificate
        image: {{printf "%q" (or (index .Images "kubeClientAgentImageKey") .Images.etcdKey)}}
        command:
        - /bin/sh
        - -c
        - >-
          if [ -s /etc/ssl/etcd/peer.crt ]; then exit 0; fi;
          kube-client-agent request
          --kubeconfig=/etc/kubernetes/kubeconfig --assetsdir=/etc/ssl/etcd
          --orgname=system:etcd-peers --commonname="system:etcd-peer:$NODE_NAME"
          --dnsnames="$NODE_NAME" --ipaddrs="$NODE_IP" &&
          ln -sf "system:etcd-peer:$NODE_NAME.key" /etc/ssl/etcd/peer.key &&
          ln -sf "system:etcd-peer:$NODE_NAME.crt" /etc/ssl/etcd/peer.crt
    {{- end}}
        env: &env
        - name: NODE_NAME
          valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
        - name: NODE_IP
          valueFrom: {fieldRef: {fieldPath: status.hostIP}}
    {{- if not .EtcdOperatorEnabled}}
        - name: ETCD_DISCOVERY_SRV
          value: {{printf "%q" (or .EtcdDiscoveryDomain .DNS.Spec.BaseDomain)}}
    {{- end}}
        securityContext: {privileged: true}
        volumeMounts:
        - {name: certificates, mountPath: /etc/ssl/etcd}
        - {name: kubeconfig, mountPath: /etc/kubernetes/kubeconfig, readOnly: true}
      containers:
      - name: etcd-member
        image: {{printf "%q" .Images.etcdKey}}
        command:
        - /bin/sh
        - -c
        - >-
    {{- if .EtcdOperatorEnabled}}
          set -a; . /etc/ssl/etcd/member.env;
    {{- end}}
          exec etcd --name="$NODE_NAME" --data-dir=/var/lib/etcd
          --listen-client-urls=https://0.0.0.0:2379 --advertise-client-urls="https://$NODE_NAME:2379"
          --listen-peer-urls=https://0.0.0.0:2380 --initial-advertise-peer-urls="https://$NODE_NAME:2380"
          --client-cert-auth --trusted-ca-file=/etc/ssl/etcd/ca.crt
          --cert-file=/etc/ssl/etcd/peer.crt --key-file=/etc/ssl/etcd/peer.key
          --peer-client-cert-auth --peer-trusted-ca-file=/etc/ssl/etcd/ca.crt
          --peer-cert-file=/etc/ssl/etcd/peer.crt --peer-key-file=/etc/ssl/etcd/peer.key
        env: *env
        securityContext: {privileged: true}
        volumeMounts:
        - {name: certificates, mountPath: /etc/ssl/etcd, readOnly: true}
        - {name: data, mountPath: /var/lib/etcd}
      volumes:
      - {name: certificates, hostPath: {path: /etc/kubernetes/static-pod-resources/etcd-member}}
      - {name: kubeconfig, hostPath: {path: /etc/kubernetes/kubeconfig}}
      - {name: data, hostPath: {path: /var/lib/etcd}}
{{end -}}
