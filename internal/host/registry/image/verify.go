package image

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// DigestOf returns the digest of data.
func DigestOf(data []byte) v1.Hash {
	sum := sha256.Sum256(data)
	return v1.Hash{Algorithm: "sha256", Hex: hex.EncodeToString(sum[:])}
}

// verifier passes a layer through, and fails in place of io.EOF unless it has its stated size and digest.
type verifier struct {
	source   io.Reader
	want     v1.Descriptor
	progress func(done int64)

	hash hash.Hash
	done int64
	err  error
}

func newVerifier(source io.Reader, want v1.Descriptor, progress func(done int64)) *verifier {
	return &verifier{source: source, want: want, progress: progress, hash: sha256.New()}
}

func (v *verifier) Read(p []byte) (int, error) {
	if v.err != nil {
		return 0, v.err
	}
	n, err := v.source.Read(p)
	v.hash.Write(p[:n])
	v.done += int64(n)
	v.progress(v.done)
	v.err = v.judge(err)
	return n, v.err
}

// judge turns the outcome of a read into the layer's.
func (v *verifier) judge(err error) error {
	switch {
	case v.done > v.want.Size:
		return damaged("the layer %s is longer than its stated %d bytes, so its digest is wrong",
			v.want.Digest, v.want.Size)
	case err == nil:
		return nil
	case v.done < v.want.Size:
		return damaged("the layer %s is truncated after %d of %d bytes (%v)", v.want.Digest, v.done, v.want.Size, err)
	}
	if got := fmt.Sprintf("sha256:%x", v.hash.Sum(nil)); got != v.want.Digest.String() {
		return damaged("the layer %s has the wrong digest, %s", v.want.Digest, got)
	}
	return io.EOF
}

// finish reads what is left, and returns nil if the whole layer was right.
func (v *verifier) finish() error {
	_, err := io.Copy(io.Discard, v)
	return err
}

// maxDocument bounds a manifest or a config. Registries refuse manifests past 4 MiB.
const maxDocument = 16 << 20

// ReadDocument reads a manifest or a config.
func ReadDocument(body io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(body, maxDocument+1))
	if err != nil {
		return nil, damaged("a manifest or config is truncated after %d bytes (%v)", len(data), err)
	}
	if len(data) > maxDocument {
		return nil, unusable("a manifest or config is past the limit of %d MiB", maxDocument>>20)
	}
	return data, nil
}
