package lint

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// specifiers are the letters that systemd.unit(5) of RHEL 9 lets follow a percent sign, with three deprecated ones.
const specifiers = "aAbBCdEfgGhHiIjJlLmMnNopPqsStTuUvVwWyYcrR"

// checkSpecifiers finds a percent sign that was meant as itself. No message quotes it, since it is often in a password.
func (n *node) checkSpecifiers(u *systemdUnit) {
	const remedy = "write each literal % as %%"
	for _, s := range u.settings {
		if !isUsers(s.writer) || (!s.isCommand() && s.key != "Environment") {
			continue
		}
		what := s.key + "="
		if name, _, _ := strings.Cut(strings.Trim(s.value, `"'`), "="); !s.isCommand() &&
			len(strings.Fields(s.value)) == 1 {
			what += name
		}
		isUnknown, isFormat := percentSigns(s.value)
		switch {
		case isUnknown && s.isCommand() && !strings.HasPrefix(s.value, "-"):
			n.refuseUnit(u, s, what+" has a % that starts no specifier", remedy)
		case isUnknown:
			message := fmt.Sprintf("in %s, %s has a %% that starts no specifier, so systemd drops it", s.item.Name,
				what)
			n.report(finding.CodeOddContent, s.origin, "contents", message, remedy)
		case isFormat:
			message := fmt.Sprintf("in %s, systemd replaces a %% in %s with a value of its own before the "+
				"program sees it",
				s.item.Name, what)
			n.report(finding.CodeOddContent, s.origin, "contents", message, remedy)
		}
	}
}

// percentSigns reports whether a value has an unknown specifier, and whether it has a known one
// that looks like part of a format for date or printf, or of a percent-encoded URL.
func percentSigns(value string) (isUnknown, isFormat bool) {
	const hexDigits = "0123456789ABCDEF"
	hasPrintf, hasURL := strings.Contains(value, "printf "), strings.Contains(value, "://")
	for i := 0; i+1 < len(value); i++ {
		if value[i] != '%' {
			continue
		}
		before := strings.TrimRight(value[max(i-2, 0):i], `"'`)
		i++
		switch letter := value[i : i+1]; {
		case strings.Contains(specifiers, letter):
			isEscape := hasURL && i+1 < len(value) && strings.Trim(value[i:i+2], hexDigits) == ""
			isFormat = isFormat || isEscape || strings.HasSuffix(before, "+") ||
				(hasPrintf && strings.ContainsAny(letter, "sd"))
		case strings.ContainsAny(strings.ToLower(letter), "0123456789abcdefghijklmnopqrstuvwxyz"):
			isUnknown = true
		}
	}
	return isUnknown, isFormat
}
