//go:build e2e

package node

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

const (
	// htpasswd has the login of the example's pull secret.
	htpasswd     = "node:$2y$04$abcdefghijklmnopqrstuuaOebDsIyR7dGCgwMAw9UmIvs23izEga\n"
	mirrorConfig = `version: 0.1
storage: {filesystem: {rootdirectory: mirror}}
auth: {htpasswd: {realm: demo, path: htpasswd}}
http: {addr: "127.0.0.1:5000", tls: {certificate: server.crt, key: server.key}}
`
)

// agent is the system containers' program. It prints all that it was given, and notes its start on the host.
const agent = `printf 'argument %s\n' "$@"
echo "COMMAND=$COMMAND PRICE=$PRICE"
cat "$CONFIG_FILE"
touch /config/new 2>&1
cat /proc/sys/kernel/random/boot_id | tee "/var/tmp/$COMMAND"
exec sleep inf`

// startMirror runs Debian's docker-registry, with TLS and a password, on the example's images.
func (l lab) startMirror() {
	etcd, err := exec.LookPath("etcd")
	l.must(err)
	shell := l.layer("busybox", *guestDir+"/root/bin/busybox", "sh", "sleep", "cat", "tee", "touch")
	l.storeImage("pause:3.10", []string{"/bin/sleep", "inf"}, shell)
	l.storeImage("tools:1", nil, shell)
	l.storeImage("agent:1.4", []string{"/bin/sh", "-c", agent, "agent"}, shell)
	l.storeImage("etcd-operator:1", nil, shell)
	l.storeImage("etcd:3", nil, shell, l.layer("etcd", etcd))
	l.write("htpasswd", htpasswd)
	l.write("mirror.yml", mirrorConfig)
	l.serve("docker-registry", "docker-registry", "serve", "mirror.yml")
}

// layer returns an archive with a static program in /bin, and links to it.
func (l lab) layer(name, file string, links ...string) []byte {
	dir := l.TempDir()
	l.run("install", "-D", file, dir+"/bin/"+name)
	for _, link := range links {
		l.must(os.Symlink(name, dir+"/bin/"+link))
	}
	return []byte(l.run("tar", "-c", "-C", dir, "bin"))
}

// storeImage writes an image into the registry's storage.
func (l lab) storeImage(reference string, entrypoint []string, layers ...[]byte) {
	config := v1.ConfigFile{
		Architecture: "amd64", OS: "linux", RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: entrypoint, Env: []string{"PATH=/bin"}, Labels: map[string]string{"is": reference},
		},
	}
	var packed [][]byte
	for _, layer := range layers {
		id, err := v1.NewHash(oci.Digest(layer))
		l.must(err)
		config.RootFS.DiffIDs = append(config.RootFS.DiffIDs, id)
		packed = append(packed, l.gzipped(layer))
	}
	store := oci.NewStore()
	digest := store.Image(config, packed...)

	name, tag, _ := strings.Cut(reference, ":")
	repository := "mirror/docker/registry/v2/repositories/demo/" + name
	l.write(repository+"/_manifests/tags/"+tag+"/current/link", digest)
	l.write(repository+"/_manifests/revisions/"+strings.Replace(digest, ":", "/", 1)+"/link", digest)
	for digest, data := range store.Blobs {
		hex := strings.TrimPrefix(digest, "sha256:")
		l.write(repository+"/_layers/sha256/"+hex+"/link", digest)
		l.write("mirror/docker/registry/v2/blobs/sha256/"+hex[:2]+"/"+hex+"/data", string(data))
	}
}

// gzipped does not compress, since an emulated CPU is slow to undo that.
func (l lab) gzipped(data []byte) []byte {
	var buffer bytes.Buffer
	writer, err := gzip.NewWriterLevel(&buffer, gzip.NoCompression)
	l.must(err)
	_, err = writer.Write(data)
	l.must(err)
	l.must(writer.Close())
	return buffer.Bytes()
}
