package manifests

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkLogins reports each login of the cluster's pull secret that is not the base64 of user:password.
// A secret that is masked, or a placeholder for a secret manager, has none to look at.
func checkLogins(s *read.Set, log *report.Log) {
	var elsewhere report.Log // a render reports what else is wrong with the secret
	config := findSecret(s, names.ConfigNamespace, "pull-secret", &elsewhere).dockerConfig(&elsewhere)
	root, err := doc.ParseJSON(config.Data)
	if err != nil {
		return
	}
	for _, login := range root.Each("auths") {
		auth := strings.TrimSpace(login.Str("auth"))
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(auth, "="))
		isPlaceholder := strings.ContainsAny(auth, "<${")
		if auth != "" && !isPlaceholder && (err != nil || !strings.Contains(string(decoded), ":")) {
			message := fmt.Sprintf("the auth of %q is not the base64 of user:password, so the kubelet refuses the "+
				"whole pull secret", secrets.Mask(login.Key))
			log.Add(finding.CodeUnloadableConfig, config.From, message,
				"encode it with printf %s USER:PASSWORD | base64 -w0, or remove the entry")
		}
	}
}
