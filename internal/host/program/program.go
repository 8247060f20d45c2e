// Package program runs one of the user's own programs, and returns what it prints.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// ErrTooMuch is returned for a program whose output is past the limit of a file.
var ErrTooMuch = fmt.Errorf("its output is past the limit of %d MiB", doc.MaxSize>>20)

// Output runs a program in a folder, with more variables in its environment. If the program fails,
// the error has the end of what it complained of, on one line and with secrets hidden.
func Output(ctx context.Context, dir string, env []string, name string, args ...string) ([]byte, error) {
	stdout, stderr := &bounded{}, &bounded{}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, stderr
	cmd.Env = append(cmd.Environ(), env...)
	cmd.WaitDelay = time.Second // a child of the program may keep its output open
	err := cmd.Run()
	switch {
	case stdout.isFull:
		return nil, ErrTooMuch
	case err == nil:
		return stdout.text.Bytes(), nil
	case len(bytes.TrimSpace(stderr.text.Bytes())) == 0:
		return nil, err
	}
	return nil, errors.New(endOf(stderr.text.String()))
}

// endOf keeps the end of a complaint, since that is where a chain of errors has its cause.
func endOf(complaint string) string {
	const masked, kept = 1 << 14, 600
	var lines []string
	for line := range strings.Lines(secrets.Mask(complaint[max(0, len(complaint)-masked):])) {
		if !strings.HasPrefix(line, "# Warning: ") { // kustomize's, of deprecated fields
			lines = append(lines, strings.Fields(line)...)
		}
	}
	text := strings.Join(lines, " ")
	if len(text) > kept {
		text = "…" + strings.ToValidUTF8(text[len(text)-kept:], "")
	}
	return text
}

// bounded fails once it is full, which closes the pipe and so ends the program.
type bounded struct {
	text   bytes.Buffer
	isFull bool
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > doc.MaxSize {
		b.isFull = true
		return 0, ErrTooMuch
	}
	return b.text.Write(p)
}
