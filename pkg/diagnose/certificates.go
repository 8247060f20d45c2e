package diagnose

import (
	"cmp"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

const (
	clientSigner  = "kubernetes.io/kube-apiserver-client-kubelet"
	servingSigner = "kubernetes.io/kubelet-serving"
	// longestApproval is far longer than the cluster takes over a request that it will approve by itself.
	longestApproval = 30 * time.Minute
)

// request is a kubelet's CertificateSigningRequest that nobody has approved or denied.
type request struct {
	// node is empty if the dump has left out what tells it.
	name, node, signer string
	created            time.Time
}

// pendingRequests returns each kubelet's newest request of each kind, if that waits: it asks anew every 15 minutes.
func (c *cluster) pendingRequests() []request {
	objects := slices.Clone(c.certificateRequests)
	slices.SortStableFunc(objects, func(a, b *doc.Node) int { return cmp.Compare(createdAt(a), createdAt(b)) })
	pending := map[string]request{}
	for _, object := range objects {
		r := request{name: nameIn(object), node: requester(object), signer: object.Str("spec", "signerName")}
		r.created, _ = time.Parse(time.RFC3339, createdAt(object)) // long ago if it has none
		key := cmp.Or(r.node, r.name) + " " + r.signer
		if earlier, isRepeat := pending[key]; isRepeat {
			r.created = earlier.created
		}
		pending[key] = r
		if len(object.Each("status", "conditions")) > 0 || (r.signer != clientSigner && r.signer != servingSigner) {
			delete(pending, key)
		}
	}
	return slices.SortedFunc(maps.Values(pending), func(a, b request) int { return cmp.Compare(a.name, b.name) })
}

// requester returns the node that a request is for. A kubelet with no valid certificate asks as the bootstrapper.
func requester(object *doc.Node) string {
	subject := object.Str("spec", "username")
	text, _ := base64.StdEncoding.DecodeString(object.Str("spec", "request")) // what is not base64 is no PEM either
	if block, _ := pem.Decode(text); block != nil {
		if parsed, err := x509.ParseCertificateRequest(block.Bytes); err == nil {
			subject = parsed.Subject.CommonName
		}
	}
	if name, isNode := strings.CutPrefix(subject, "system:node:"); isNode {
		return name
	}
	return ""
}

// markAwaitingCertificates finds the nodes that are silent because they cannot log in.
func (c *cluster) markAwaitingCertificates() {
	asking := map[string]bool{}
	for _, r := range c.pendingRequests() {
		asking[r.node] = asking[r.node] || r.signer == clientSigner
	}
	for _, n := range c.nodes {
		// A request that names no node is put down to the silent nodes that no update explains.
		n.awaitsCertificate = n.silent && (asking[n.name] || (asking[""] && n.current == n.desired))
	}
}

func (c *cluster) certificateTroubles() []Trouble {
	var troubles []Trouble
	var named []request
	for _, r := range c.pendingRequests() {
		if isLocalhost(r.node) {
			troubles = append(troubles, c.namelessMachine(r))
		} else {
			named = append(named, r)
		}
	}
	return append(troubles, c.unapproved(named)...)
}

func (c *cluster) unapproved(requests []request) []Trouble {
	locked := where(c.nodes, func(n *node) bool { return n.awaitsCertificate })
	now := lastHeartbeat(c.objects.Nodes)
	isOverdue := func(r request) bool { return now.Sub(r.created) > longestApproval }
	t := troubleOf(Certificates, locked, "")
	switch {
	case len(locked) > 0:
		t.Summary = fmt.Sprintf("%s cannot log in until new kubelet certificates (CSRs) are approved",
			report.Count(len(locked), "node"))
		t.notef("This is usual after a cluster was shut down while its certificates were due for renewal.")
	case len(requests) > 0:
		if !slices.ContainsFunc(requests, isOverdue) {
			t.Kind = Behind
		}
		t.Summary = "kubelets' certificate requests (CSRs) wait for approval"
		t.notef("Without a client certificate a machine cannot join; without a serving one, oc logs and oc debug fail.")
	default:
		return nil
	}
	approve := []string{"oc", "adm", "certificate", "approve", "--"}
	for _, r := range requests {
		use := map[string]string{clientSigner: "client", servingSigner: "serving"}[r.signer]
		t.notef("%s asks for a %s certificate for %s.", r.name, use, cmp.Or(r.node, "a node"))
		approve = append(approve, r.name)
	}
	isNewName := func(r request) bool { return r.node != "" && c.nodeObjects[r.node] == nil }
	if silent := c.unexplainedSilence(); silent != "" && slices.ContainsFunc(requests, isNewName) {
		t.notef("If a new name is really %s with a changed hostname, put the hostname back, and do not approve it.",
			silent)
	}
	t.mend("Check that each request is from one of your machines", command("oc", "describe", "csr"))
	t.mend("Approve those; each lets its machine act as that node, and nothing reboots", command(approve...))
	t.mend("A kubelet then asks for its serving certificate, so look again, and approve those too",
		command("oc", "get", "csr"))
	return []Trouble{t}
}
