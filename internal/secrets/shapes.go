package secrets

import (
	"regexp"
	"strings"
	"sync"
)

// shape is a secret that no name gives away.
type shape struct {
	// hints spare most lines the pattern: a line that matches has one of them.
	hints []string
	// pattern has what comes before the secret in its first group, and what comes after in its second.
	pattern *regexp.Regexp
}

const (
	// readers take a secret on standard input.
	readers = `(?:cryptsetup|clevis|passwd|kinit|kadmin|ktutil|\brealm |adcli|ipa-|net ads|\blogin\b|ssh-add|` +
		`-stdin|--passphrase-fd|sudo -S)`
	// keyFile is a path whose name says that it holds a secret.
	keyFile = `["']?[\w${}./-]*(?:[./_-]keys?|keyfile|secrets?|password|passphrase|token|netrc)["']?(?:\s|$)`
)

// shapes are compiled when first needed, to keep a render's start fast.
var shapes = sync.OnceValue(func() []shape {
	const (
		word = `(?:"[^"]*"|'[^']*'|[^\s"'])+`
		// host is what follows credentials, and not the digest that follows an image's name.
		host = `(@(?:[^s@\s]|s[^h]|sh[^a]|sha[^25]))`
	)
	of := func(hints, pattern string) shape { return shape{strings.Fields(hints), regexp.MustCompile(pattern)} }
	return []shape{
		// Credentials before a host: in a URL, and as in iscsi:USER:PASSWORD@HOST.
		of("@", `(://)(?:[^/\s"]+|[^/\s":]*:[^\s"]*)`+host),
		of("@", `((?:^|[\s"'=])[\w.%+-]+:)(?:[^/\s"]|/[^/\s"])[^\s"]*`+host),
		// crypt(3)'s hashes.
		of("$", `()\$(?:1|2[abxy]?|5|6|7|y|gy|apr1|argon2\w*)\$[\w./$=,+-]{6,}()`),
		// Keys after a prefix: chrony's, GRUB's, age's and NVMe's.
		of("HEX: ASCII: pbkdf2 AGE- DHHC-", `(\bHEX:|\bASCII:|grub\.pbkdf2\.|AGE-SECRET-KEY-|DHHC-1:)\S+()`),
		// Keys after their kind: chrony's and ntpd's, IPsec's, and a routing daemon's.
		of("MD5 SHA AES", `(^\s*\d+\s+(?:MD5|SHA[\d-]*|AES\d+)\s+(?:HEX:|ASCII:)?)\S+()`),
		of("EAP XAUTH NTLM PPK", `(:\s+(?:EAP|XAUTH|NTLM|PPKS?)\s+).+()`),
		of("message-digest-key key-string", `(\bmessage-digest-key\s+\S+\s+md5\s+|\bkey-string\s+)\S+()`),
		// Tokens: JWTs, OpenShift's, GitHub's, GitLab's, AWS's, Slack's, Vault's and Tailscale's.
		of("eyJ sha256~ gh glpat- KIA SIA xox hvs. tskey- github_pat_",
			`()\b(?:(?:eyJ|sha256~|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hvs\.|tskey-)[\w.-]{8,}=*`+
				`|A[KS]IA\w{16})()`),
		of("AIza sk- sk_ npm_ dckr_", `()\b(?:AIza|sk-|sk_live_|npm_|dckr_pat_)[\w-]{20,}()`),
		of("hook", `(hooks\.slack\.com/|/api/webhooks/|webhook\.office\.com/)[^\s"']+()`),
		// SNMP's communities, which snmpd.conf gives by their place in a line.
		of("com2sec", `(^[\s#]*com2sec\w*\s+(?:-Cn\s+\S+\s+)?\S+\s+\S+\s+)\S+()`),
		of("sink", `(^[\s#]*(?:trap2?|inform)sink\s+\S+\s+)\S+()`),
		// Commands whose short flags take a secret.
		of("login sshpass mysql useradd usermod",
			`(\b(?:login|sshpass|mysql\w*|useradd|usermod)\b.*? -p[ =]?)`+word+`()`),
		of("ipmitool", `(\bipmitool\b.*? -P ?)`+word+`()`),
		of("ldap ipa-", `(\b(?:ldap\w+|ipa-client-install)\b.*? -w ?)`+word+`()`),
		of("redis-cli rhc", `(\b(?:redis-cli|rhc connect)\b.*? -a )`+word+`()`),
		of("openssl", `(\bopenssl\b.*? -[kK] )`+word+`()`),
		of("snmp trapsess", `(\b(?:snmp(?:bulk)?(?:walk|get|set|trap|inform)|trapsess)\b.*? -c ?)`+word+`()`),
		of("snmp trapsess", `(\b(?:snmp\w+|trapsess|net-snmp-\S+)\b.*? -A ?)`+word+`()`),
		of("snmp trapsess", `(\b(?:snmp\w+|trapsess|net-snmp-\S+)\b.*? -X ?)`+word+`()`),
		of("ssh-keygen", `(\bssh-keygen\b.*? -[NP] )(?:"[^"]+"|'[^']+'|[^\s"']+)()`),
		of("-u -U", `((?:^|\s)(?:-[uU]|--user|--proxy-user)[ =]?["']?[\w.@\\-]*[A-Za-z][\w.@-]*[:%])[^\s"']+()`),
		of("htpasswd", `(\bhtpasswd\b.* -\w*b\w* ).*()`),
		of("createUser", `(\bcreateUser\s+\S+\s+).*()`),
		// Secrets on a command's standard input.
		of("echo printf", `(\b(?:echo|printf)\s+).*?(\s*\|.*`+readers+`)`),
		of("echo printf", `(\b(?:echo|printf)\s+)[^|;&]*?(\s*>>?\s*`+keyFile+`)`),
		of("<<<", `(`+readers+`.*<<<\s*)`+word+`()`),
	}
})

func maskShapes(line string) string {
	for _, s := range shapes() {
		if contains(line, s.hints...) {
			line = s.mask(line)
		}
	}
	return line
}

// mask hides all that is left of a line once it has many secrets: each search can cost the whole line's length.
func (s shape) mask(line string) string {
	const most = 32
	var shown []byte
	copied := 0
	for i, match := range s.pattern.FindAllStringSubmatchIndex(line, most) {
		shown = append(shown, line[copied:match[0]]...)
		shown = s.pattern.ExpandString(shown, "${1}"+Hidden+"${2}", line, match)
		copied = match[1]
		if i == most-1 {
			return string(shown) + Hidden
		}
	}
	return string(shown) + line[copied:]
}

var secretHeredoc = sync.OnceValues(func() (opening, taker *regexp.Regexp) {
	return regexp.MustCompile(`(?:^|[^<])<<-?\s*["']?(\w+)`), regexp.MustCompile(readers + `|>\s*` + keyFile)
})

// heredocEnd returns the word that ends a here-document which the line gives to a reader of secrets or a key's file.
func heredocEnd(line string) (word string, isSecret bool) {
	if !strings.Contains(line, "<<") {
		return "", false
	}
	opening, taker := secretHeredoc()
	groups := opening.FindStringSubmatch(line)
	if groups == nil || !taker.MatchString(line) {
		return "", false
	}
	return groups[1], true
}
