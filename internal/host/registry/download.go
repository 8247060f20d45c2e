package registry

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

// maxDownloads bounds how often one registry is asked for what it drops part of the way.
const maxDownloads = 3

// reader takes an answer of 200 OK.
type reader func(body io.Reader, header http.Header) error

// download calls read with a resource, and again from the start if the connection drops.
func (s *session) download(ctx context.Context, resource string, read reader) error {
	for attempt := 1; ; attempt++ {
		response, failure := s.get(ctx, resource)
		if failure != nil {
			return failure
		}
		body := &watchedBody{Reader: response.Body}
		err := read(body, response.Header)
		discard(response)
		if !errors.As(err, &failure) || failure.Failure != image.Damaged {
			return err
		}
		if !body.dropped || attempt == maxDownloads || ctx.Err() != nil {
			cause := "at " + s.host + ", " + failure.Cause
			return &image.Error{Failure: image.Damaged, Cause: cause, Remedy: failure.Remedy}
		}
	}
}

// watchedBody tells a connection that dropped from a copy that is short, which is no use asking for again.
type watchedBody struct {
	io.Reader
	dropped bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.dropped = b.dropped || err != nil && !errors.Is(err, io.EOF)
	return n, err
}
