package secrets_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// leaks has each secret as its program's manual spells it. What is between « and » must go, and the rest must stay.
var leaks = []string{
	"[wireguard]\nprivate-key=«/abc+=»\nlisten-port=51820\n",
	"[Peer]\nPresharedKey = «abc»\nPublicKey = def\n",
	"[802-1x]\npassword-raw=«abc»\npassword-flags=0\n",
	"key-mgmt=wpa-psk\nwep-key0=«abc»\npsk=«two words»\r\nmka-cak=«abc»\npin=«1234»\n",
	`10.0.0.1 10.0.0.2 : PSK «"two words"»`,
	"1 SHA1 HEX:«abc»\n",
	"node.session.auth.password_in = «abc»\n#node.session.auth.password = «old»\n",
	"machine a login b password «abc» account c\n",
	"  auth_type PASS\n  auth_pass «abc»\n",
	"bindpw «abc»\nldap_default_authtok = «abc»\nrocommunity «abc»\ncreateUser a «SHA abc AES def»\n",
	"password: «|»\n  «abc»\n\n  «def»\nuser: a\n",
	"users:\n- token: «>-»\n    «abc»\n  name: a\n",
	"tokens:\n«- abc»\nuser: a\n",
	"apiKey: «abc»\nclientSecret: «abc»\nkey: «abc»\n",
	"env:\n- name: DB_PASSWORD\n  value: «abc»\n- name: HOST\n  value: a\n",
	`{"name": "API_TOKEN", "value": «"abc"}»`,
	`{"user":"a","password":«"abc"}»`,
	"secret = \"\"\"\n«abc»\n«\"\"\"»\nuser = 1\n",
	"<password>«abc</password>»\n<user>a</user>\n",
	`Environment="AWS_SECRET_ACCESS_KEY=«abc"»`,
	"export DB_PASS=«abc»\nPGPASSWORD=«abc psql»\n",
	"export http_proxy=http://«u:a/bc»@proxy:3128\n",
	"https://«u:p@ss»@sha.example.com/a https://«abc»@git.example.com",
	"https_proxy=u:«abc»@proxy:3128",
	"https://a.example.com/b?sv=1&sig=«abc»",
	"podman login -u a --password «abc» registry\n",
	"oc login --token=«abc» --server=a\n",
	"join --token «'two words'» --now\n",
	"join \\\n  --token \\\n  «abc \\»\n  «--now»\nnext\n",
	"args:\n- --password\n«- abc»\n- --verbose\n",
	`["--token", «"abc"]»`,
	"podman login -u a -p «abc» registry\n",
	"skopeo copy --src-creds «a:abc» b c\n",
	"curl -u a:«abc» https://a.example.com\n",
	"curl -H 'Authorization: «Bearer abc' https://a.example.com»\n",
	"ipmitool -U a -P «abc» power on\n",
	"iscsiadm -m node -n node.session.auth.password «-v abc»\n",
	"nmcli con mod a wifi-sec.psk «abc» ifname b\n",
	"subscription-manager register --activationkey=«abc» --org=1\n",
	"echo «-n abc» | cryptsetup luksOpen /dev/sdb a\n",
	"echo «core:abc» | chpasswd\n",
	"clevis luks bind -k - tpm2 <<< «'abc'»\n",
	"core:«$6$salt$abcdefgh»:19000\n",
	"use «sha256~abcdefghijkl» or «eyJhbGciOi.eyJzdWIi.c2ln»\n",
	"rd.iscsi.password=«abc»",
	"rd.iscsi.in.password=«abc»",
	"netroot=iscsi:«u:abc:v:def»@10.0.0.1::::iqn.x",
	"systemd.set_credential=«a:abc»",
	"GITHUB_PAT=«abc»\npskvalue=«abc»\n",
	"20 SHA256 «abc»\n",
	`@bob : XAUTH «"abc"»`,
	" ip ospf message-digest-key «1» md5 «abc»\n  key-string «abc»\n",
	"rhc connect -a «abc» -o 1\nipa-client-install -w «abc» -U\n",
	"openssl enc -k «abc» -in a\nsnmpwalk -v2c -c «abc» a\n",
	"echo «-n abc» > /etc/luks.key\n",
	"cat > /root/keyfile <<'END'\n«abc»\n«END»\nnext\n",
	"DBPASS=«abc»\nADMINPW=«abc»\nAPI_KEY_PROD=«abc»\nBINDPWD=«abc»\n",
	"echo «abc» | realm join -U a example.com\nprintf «abc» | adcli join --stdin-password\n",
	"com2sec local localhost «abc»\ntrap2sink 10.0.0.1 «abc» 162\nsnmpget -v3 -A «abc» -X «def» a\n",
	"echo «" + encoded(`{"auths":{"a.example.com":{"auth":"YTpi"}}}`) + "» | base64 -d\n",
	"data: «" + encoded("-----BEGIN EC PRIVATE KEY-----\nabcde") + "»\n  «" + encoded("the key's next line") +
		"»\nuser: a\n",
	"blob=«" + encoded("user=a\npassword=abcdefghijk\n") + "»\n",
	"«MC4CAQAwBQYDK2VwBCIEIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA»\n",
	"password=«required»\nssh-keygen -N «abc» -f a\n",
	"cryptsetup luksFormat /dev/sdb <<END\n«abc»\n«END»\nnext\n",
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestMaskHidesTheSecretAndNoMore(t *testing.T) {
	for _, marked := range leaks {
		var text, want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
			text.WriteString(part)
			if i%2 == 1 {
				part = secrets.Hidden
			}
			want.WriteString(part)
		}
		if got := secrets.Mask(text.String()); got != want.String() {
			t.Errorf("got  %q\nwant %q", got, want.String())
		}
	}
}

func TestMaskLeavesWhatIsNoSecret(t *testing.T) {
	for _, text := range []string{
		"PasswordAuthentication no\nPermitEmptyPasswords no\n",
		"image: registry.example.com:5000/a/b:1@sha256:abc\n",
		"podman pull docker://registry.example.com:5000/a@sha256:abc\n",
		"Wants=getty@tty1.service\n",
		"tolerations:\n- key: CriticalAddonsOnly\n  operator: Exists\n",
		"tlsPrivateKeyFile: /etc/a\nsecretName: b\n--token-file=/etc/c\n",
		"# Wait until the pull secret appears.\n",
		"for key in a b; do cp /etc/pull-secret /tmp; done\n",
		"TOKEN=\"${TOKEN}\"\nautomountServiceAccountToken: false\n",
		"server ntp.example.com iburst key 1\nkeyfile /etc/chrony.keys\n",
		"podman run -u 1000:1000 -p 80:80 a\nmkdir -p /a\n",
		"core ALL=(ALL) NOPASSWD: ALL\n",
		"authorization:\n  mode: Webhook\n",
		"oc get secret -n a\niommu.passthrough=1\n",
		"echo 1 > /proc/sys/kernel/keys/maxkeys\ncat > /etc/motd <<END\nhello\nEND\n",
		"PASS_MIN_LEN 12\nPASS_WARN_AGE 7\nDefaults passwd_tries=3\nHandlePowerKey=poweroff\n",
		"HostKey /etc/ssh/ssh_host_ed25519_key\nTrustedUserCAKeys /etc/ssh/ca.pub\n",
		"-a always,exit -F arch=b64 -S mount -F key=export\nkernel.keys.root_maxkeys=2000\n",
		"password requisite pam_pwquality.so\nauth [success=1] pam_unix.so\npasswd: sss files\n",
		"motd=" + encoded("Managed by the platform team, do not edit.") + "\nssh-keygen -N '' -f a\n",
		"gpgkey=file:///etc/pki/a\n",
		"ip=10.0.0.2::10.0.0.1:24:a:eth0:none",
	} {
		if got := secrets.Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestFilesThatAreSecretAsAWhole(t *testing.T) {
	for _, name := range strings.Fields(`/var/lib/kubelet/config.json /etc/tls/a.key /etc/chrony.keys /etc/ntp/keys
		/etc/ipsec.d/a.secrets /root/.netrc /etc/krb5.keytab /etc/luks-keys/sdb /etc/cryptsetup-keys.d/a /root/keyfile
		/etc/ssh/ssh_host_rsa_key /etc/gshadow /etc/a/token /etc/a/password.txt /root/.aws/credentials /etc/a.p12
		/etc/luks/sdb /etc/keys/data /etc/wireguard/wg0.priv /etc/pam_radius.conf /etc/raddb/server
		/etc/radcli/servers /etc/passwd-s3fs /root/.passwd-ossfs`) {
		if !secrets.IsFile(name, nil) {
			t.Errorf("%s is shown", name)
		}
	}
	for _, name := range strings.Fields(`/etc/chrony.conf /etc/ssh/ssh_host_rsa_key.pub /home/core/.ssh/authorized_keys
		/usr/local/bin/fetch-token.sh fetch-token.service /etc/pam.d/passwd /etc/keepalived/a.conf
		/usr/local/bin/passwd-check.sh /etc/raddb/dictionary`) {
		if secrets.IsFile(name, []byte("text\n")) {
			t.Errorf("%s is hidden", name)
		}
	}
	for _, content := range []string{"-----BEGIN EC PRIVATE KEY-----", `{"auths": {}}`, "kind: Secret\ndata: {}\n",
		encoded("users:\n- name: a\n")[:20] + "\n" + encoded("\n    client-key-data: abc\n") + "\n"} {
		if !secrets.IsFile("/etc/a", []byte(content)) {
			t.Errorf("%q is shown", content)
		}
	}
}

// A patch shows masked lines by the numbers of the plain ones.
func FuzzMaskKeepsTheLines(f *testing.F) {
	for _, text := range leaks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := slices.Collect(strings.Lines(text))
		for i, line := range secrets.MaskLines(lines) {
			if strings.Count(line, "\n") != strings.Count(lines[i], "\n") {
				t.Errorf("%q became %q", lines[i], line)
			}
		}
	})
}

// BenchmarkLongLine shows that ten times the length takes ten times as long.
func BenchmarkLongLine(b *testing.B) {
	for name, part := range map[string]string{
		"script": "function f(a){return a.key+1};", "keys": "key(key)", "URLs": "a://b:c@d/e:f",
		"echo": "echo a > b.key ",
	} {
		for _, size := range []int{100_000, 1_000_000} {
			line := strings.Repeat(part, size/len(part))
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					secrets.Mask(line)
				}
			})
		}
	}
}
