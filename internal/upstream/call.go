package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// Refusal says that a program ran, and gave no names.
type Refusal struct {
	Program string
	// Why is the program's own reason, on one line and with what looks like a secret hidden.
	Why string
}

func (r *Refusal) Error() string { return r.Program + " failed on this input: " + r.Why }

// call runs a program in dir, with none of the caller's environment.
func (p Programs) call(ctx context.Context, name, dir string, args []string) error {
	program, err := filepath.Abs(filepath.Join(p.Dir, name))
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	var said tail
	process := exec.CommandContext(limited, program, args...)
	process.Dir, process.Stderr, process.WaitDelay = dir, &said, time.Second
	process.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + dir, "TMPDIR=" + dir}
	killWithChildren(process)
	err = process.Run()

	var exit *exec.ExitError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s was interrupted: %w", name, ctx.Err())
	case limited.Err() != nil:
		return fmt.Errorf("%s was stopped after %s, and last said: %s; "+
			"if it waits for the release's registry, run the cross-check where that needs no proxy",
			name, p.Timeout, said.reason())
	case !errors.As(err, &exit):
		return cannotStart(program, err)
	case said.isFromLoader():
		return cannotRun(program, "it needs other system libraries: "+said.reason())
	case !exit.Exited():
		return cannotRun(program, "it ended with "+exit.String())
	}
	return &Refusal{name, said.reason()}
}

func cannotStart(program string, err error) error {
	_, absence := os.Stat(program)
	switch {
	case absence != nil:
		return fmt.Errorf("there is no program %s; copy it from /usr/bin of the release's %s image", program, Operator)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s is not executable; run chmod +x on it, on a file system without noexec", program)
	case errors.Is(err, fs.ErrNotExist):
		return cannotRun(program, "the loader or interpreter that it names is missing")
	case errors.Is(err, syscall.ENOEXEC):
		return cannotRun(program, "it is no program for "+runtime.GOOS+" on "+runtime.GOARCH)
	}
	return cannotRun(program, err.Error())
}

func cannotRun(program, why string) error {
	return fmt.Errorf("%s cannot run on this system: %s; use a RHEL 9 or Fedora machine of the release's architecture",
		filepath.Base(program), why)
}

// tail keeps the end of a program's log.
type tail struct{ text []byte }

func (t *tail) Write(more []byte) (int, error) {
	const kept = 64 << 10
	t.text = append(t.text, more...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(more), nil
}

func (t *tail) isFromLoader() bool {
	return regexp.MustCompile(`error while loading shared libraries|version .GLIBC_\S+ not found`).Match(t.text)
}

// reason returns the first line of klog's fatal message or of a panic, or else the last line.
func (t *tail) reason() string {
	const longest = 400
	text := strings.TrimSpace(string(t.text))
	line := text[strings.LastIndexByte(text, '\n')+1:]
	if fatal := regexp.MustCompile(`(?m)^(?:F\d{4} [^]]*\] |panic: )(.*)`).FindStringSubmatch(text); fatal != nil {
		line = fatal[1]
	}
	if line == "" {
		return "nothing"
	}
	// A parser's error may quote a whole config.
	line = regexp.MustCompile(`data:\S*,\S*|[\w+/=-]{80,}`).ReplaceAllString(secrets.Mask(line), secrets.Hidden)
	return fmt.Sprintf("%.*s", longest, line)
}
