- name: second start in a drop-in
  want: refused-unit
  says: empty ExecStart=
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a.service.d/b.conf: "[Service]\nExecStart=/bin/echo --password hunter2\n"
- name: second start in one file
  want: refused-unit
  says: /bin/false
  files: {/etc/systemd/system/a.service: "[Service]\nType=notify\nExecStart=/bin/true\nExecStart=/bin/false\n"}
- name: second start after a semicolon
  want: refused-unit
  says: /bin/false
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true ; /bin/false\n"}
- name: drop-ins go by name, so the clearing comes too early
  want: refused-unit
  says: /bin/echo
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a.service.d/10.conf: "[Service]\nExecStart=\nExecStart=/bin/false\n"
    /etc/systemd/system/a.service.d/9.conf: "[Service]\nExecStart=/bin/echo\n"
- name: a drop-in changes the type
  want: refused-unit
  says: Type=exec
  files:
    /etc/systemd/system/a.service: "[Service]\nType=oneshot\nExecStart=/bin/true\nExecStart=/bin/false\n"
    /etc/systemd/system/a.service.d/b.conf: "[Service]\nType=exec\n"
- name: a misspelt type counts for nothing
  want: refused-unit
  says: Type=simple
  files: {/etc/systemd/system/a.service: "[Service]\nType=one-shot\nExecStart=/bin/true\nExecStart=/bin/false\n"}
- name: an instance extends its template
  want: refused-unit
  says: a@b.service
  files:
    /etc/systemd/system/a@.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a@b.service.d/c.conf: "[Service]\nExecStart=/bin/false\n"
- name: a comment does not go on
  want: refused-unit
  says: /bin/false
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n# note \\\nExecStart=/bin/false\n"}
- name: no start
  want: refused-unit
  says: no ExecStart
  files: {/etc/systemd/system/a.service: "[Service]\nExecstart=/bin/true\n"}
- name: oneshot that always restarts
  want: refused-unit
  says: Restart=always
  files: {/etc/systemd/system/a.service: "[Service]\nType=oneshot\nRestart=always\nExecStart=/bin/true\n"}
- name: relative program
  want: refused-unit
  says: bin/true
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=bin/true\n"}
- name: open quote
  want: refused-unit
  says: quote open
  files: {/etc/systemd/system/a.service: "[Service]\nExecStart=/bin/echo it's hunter2\n"}
- name: one command over many lines
  files:
    /etc/systemd/system/a.service: |
      [Service]
      ExecStart=/bin/sh -c 'true ; echo "it"\'s' \
      # ExecStart=/bin/false
        ";" \; a;
- name: with carriage returns
  files: {/etc/systemd/system/a.service: "[Service]\r\nExecStart=/bin/echo \\\r\n  a\r\n"}
- name: cleared later
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\nExecStart=/bin/false\n"
    /etc/systemd/system/a.service.d/b.conf: "[Service]\nExecStart =\nExecStart = /bin/echo\n"
- name: made oneshot
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a.service.d/b.conf: "[Service]\nExecStart=/bin/false\nType=oneshot\n"
- name: only stops
  files: {/etc/systemd/system/a.service: "[Service]\nRemainAfterExit=yes\nExecStop=/bin/true\n"}
- name: no section
  want: odd-content
  says: Environment
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a.service.d/b.conf: "Environment=TOKEN=hunter2\n"
- name: section in lower case
  want: odd-content
  says: '"Service"'
  files:
    /etc/systemd/system/a.service: "[Service]\nExecStart=/bin/true\n"
    /etc/systemd/system/a.service.d/b.conf: "[service]\nNice=1\n"

- name: CRI-O
  want: vital-unit
  says: crio.service
  unlike: &stock the unit is the OS image's
  files: {/etc/systemd/system/crio.service.d/a.conf: "[Service]\nExecStart=/usr/bin/crio\n"}
- name: the kubelet is left with nothing
  want: vital-unit
  says: no ExecStart
  unlike: *stock
  files: {/etc/systemd/system/kubelet.service.d/a.conf: "[Service]\nExecStart=\n"}
- name: chronyd
  want: refused-unit
  says: Type=forking
  unlike: *stock
  files: {/etc/systemd/system/chronyd.service.d/a.conf: "[Service]\nExecStart=/usr/sbin/chronyd\n"}
- name: stock units, rightly extended
  unlike: *stock
  files:
    /etc/systemd/system/kubelet.service.d/a.conf: "[Service]\nExecStart=\nExecStart=/usr/bin/kubelet\n"
    /etc/systemd/system/crio.service.d/a.conf: "[Service]\nExecStartPre=/bin/true\nExecStartPre=/bin/true\n"
    /etc/systemd/system/ovs-configuration.service.d/a.conf: "[Service]\nExecStart=/bin/true\n"
- name: masked
  unlike: *stock
  files: {/etc/systemd/system/chronyd.service.d/a.conf: "[Service]\nExecStart=/usr/sbin/chronyd\n"}
  spec: {config: {ignition: {version: 3.2.0}, systemd: {units: [{name: chronyd.service, mask: true}]}}}

- name: dash left as it is
  want: refused-unit
  says: var-lib-a\x2db.mount
  files: {/etc/systemd/system/var-lib-a-b.mount: "[Mount]\nWhat=/dev/sdb\nWhere=/var/lib/a-b\n"}
- name: automount
  want: refused-unit
  says: var-a.automount
  files: {/etc/systemd/system/a.automount: "[Automount]\nWhere=/var/a\n"}
- name: swap
  want: refused-unit
  says: var-swapfile.swap
  files: {/etc/systemd/system/swapfile.swap: "[Swap]\nWhat=/var/swapfile\n"}
- name: nothing to mount
  want: refused-unit
  says: What=
  files: {/etc/systemd/system/var-a.mount: "[Mount]\nWhere=/var/a\n"}
- name: mount on a link
  want: refused-unit
  says: var-mnt-a.mount
  unlike: /mnt is a link only on a node
  files: {/etc/systemd/system/mnt-a.mount: "[Mount]\nWhat=/dev/sdb\nWhere=/mnt/a\n"}
- name: rightly named
  files:
    /etc/systemd/system/var-a.b_c.mount: "[Mount]\nWhat=/dev/sdb\nWhere=/var//a.b_c/\n"
    /etc/systemd/system/var-d.mount: "[Mount]\nWhat=/dev/sdc\n"
    /etc/systemd/system/var-e.mount: "[Mount]\nWhat=/dev/sdd\nWhere=/var/wrong\n"
    /etc/systemd/system/var-e.mount.d/a.conf: "[Mount]\nWhere=/var/e\n"
