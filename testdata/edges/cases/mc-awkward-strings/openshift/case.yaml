apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  labels: {machineconfiguration.openshift.io/role: worker}
  name: 50-a
spec:
  config:
    ignition: {version: 3.2.0}
    systemd:
      units:
      - {contents: "[A]\nb=c \n", name: a0.service}
      - contents: "[A]\n\tb=gr\xF6\xDFe \U0001F600\n"
        name: a1.service
      - {contents: "[A]\nx=long word long word long word long word long word long word long word long word long word long\
          \ word long word long word long word long word long word long word long word long word long word long word long\
          \ word long word long word long word long word long word long word long word long word long word \n\n\n", name: a2.service}
      - {contents: '

          [A]

          ', name: a3.service}
      - {contents: ' [A]', name: a4.service}
      - {contents: "[A]\r\nb=c\r\n", name: a5.service}
      - {contents: '#x', name: a6.service}
      - {contents: '', name: a7.service}
  kernelArguments:
  - 'a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a b a
    b a b a b a b a b a b a b a b a b a b a b '
  - '1'
  - 'true'
  - "1e3"
  - '0x1f'
  - '='
  - 'a: b'
  - '#x'
  - '~'
  - '2001-01-01'
  - '1:30'
  - '- x'
  - '"q"'
  - it's
  - "a\Nb"
  - "\L"
