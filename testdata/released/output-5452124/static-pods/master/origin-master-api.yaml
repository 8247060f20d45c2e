apiVersion: v1
kind: Pod
metadata:
  labels:
    bootstrap-render/system-container: origin-master
  name: origin-master-api
  namespace: kube-system
spec:
  containers:
  - args:
    - --loglevel=2
    env:
    - name: COMMAND
      value: api
    - name: CONFIG_FILE
      value: /etc/origin/master/master-config.yaml
    image: quay.example.com/origin:v3.11.0
    imagePullPolicy: IfNotPresent
    name: origin-master-api
    securityContext:
      seLinuxOptions:
        type: spc_t
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /etc/origin/master
      mountPropagation: HostToContainer
      name: host-0
      readOnly: true
  hostNetwork: true
  priorityClassName: system-node-critical
  tolerations:
  - operator: Exists
  volumes:
  - hostPath:
      path: /etc/origin/master
    name: host-0
