apiVersion: v1
kind: Pod
metadata:
  annotations:
    target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
  name: bootstrap-machine-config-operator
spec:
  containers:
  - args:
    - bootstrap
    - --payload-version=4.20.30
    command:
    - /usr/bin/machine-config-server
    image: quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c
    imagePullPolicy: IfNotPresent
    name: machine-config-server
    securityContext:
      privileged: true
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /etc/ssl/mcs
      mountPropagation: HostToContainer
      name: certificates
    - mountPath: /etc/kubernetes/kubeconfig
      mountPropagation: HostToContainer
      name: kubeconfig
    - mountPath: /etc/mcs/bootstrap
      mountPropagation: HostToContainer
      name: rendered
  hostNetwork: true
  initContainers:
  - args:
    - bootstrap
    - --manifest-dir=/etc/mcc/bootstrap
    - --dest-dir=/etc/mcs/bootstrap
    - --pull-secret=/etc/mcc/bootstrap/machineconfigcontroller-pull-secret
    - --payload-version=4.20.30
    command:
    - /bin/sh
    - -c
    - test -e /etc/mcs/bootstrap/machine-pools/master.yaml || exec "$0" "$@"
    - /usr/bin/machine-config-controller
    image: quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c
    imagePullPolicy: IfNotPresent
    name: machine-config-controller
    securityContext:
      privileged: true
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /etc/mcc/bootstrap
      mountPropagation: HostToContainer
      name: manifests
    - mountPath: /etc/mcs/bootstrap
      mountPropagation: HostToContainer
      name: rendered
  priorityClassName: system-node-critical
  tolerations:
  - operator: Exists
  volumes:
  - hostPath:
      path: /etc/mcs/bootstrap
    name: rendered
  - hostPath:
      path: /etc/mcc/bootstrap
    name: manifests
  - hostPath:
      path: /etc/ssl/mcs
    name: certificates
  - hostPath:
      path: /etc/mcs/kubeconfig
    name: kubeconfig
