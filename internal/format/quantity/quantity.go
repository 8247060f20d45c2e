// Package quantity reads Kubernetes quantities such as "1.5Gi", and respells
// them as Kubernetes does ("1536Mi").
package quantity

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Quantity is a parsed amount.
type Quantity struct {
	// Value is rounded away from zero.
	Value int64
	// Text is the canonical spelling.
	Text string
}

var (
	decimalSuffixes = [...]string{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"}
	binarySuffixes  = [...]string{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}

	errForm = errors.New("is not a quantity such as 512Mi or 10G")
)

const (
	nano        = -9
	maxExponent = 18
	maxLength   = 64
	allDigits   = "0123456789"
)

// decimal is digits times a power of ten, which is exact at any size.
type decimal struct {
	digits   string
	exponent int
}

// timesAndPlus returns the digits of d*factor + carry.
func (d decimal) timesAndPlus(factor, carry int) string {
	digits := []byte("0000" + d.digits)
	for i := range slices.Backward(digits) {
		carry += int(digits[i]-'0') * factor
		digits[i], carry = byte('0'+carry%10), carry/10
	}
	return strings.TrimLeft(string(digits), "0")
}

// in returns d as a count of units of 10^exponent, rounded up, and whether that is exact.
func (d decimal) in(exponent int) (digits string, exact bool) {
	if d.exponent >= exponent {
		return strings.TrimLeft(d.digits+strings.Repeat("0", d.exponent-exponent), "0"), true
	}
	cut := max(0, len(d.digits)-(exponent-d.exponent))
	if kept := (decimal{digits: d.digits[:cut]}); strings.Trim(d.digits[cut:], "0") != "" {
		return kept.timesAndPlus(1, 1), false
	}
	return strings.TrimLeft(d.digits[:cut], "0"), true
}

// Parse reads a quantity that fits an int64.
func Parse(text string) (Quantity, error) {
	text = strings.TrimSpace(text)
	unsigned, negative := strings.CutPrefix(text, "-")
	if !negative {
		unsigned = strings.TrimPrefix(text, "+")
	}
	suffix := strings.TrimLeft(unsigned, allDigits+".")
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(unsigned, suffix), ".")
	binary, exponent, scientific := readSuffix(suffix)
	if whole+fraction == "" || strings.Contains(fraction, ".") || len(text) > maxLength || binary < 0 {
		return Quantity{}, errForm
	}
	d := decimal{whole + fraction, exponent - len(fraction)}
	for range binary {
		d.digits = d.timesAndPlus(1024, 0)
	}
	units, exact := d.in(0)
	value, err := strconv.ParseInt("0"+units, 10, 64)
	q := Quantity{Value: value}
	switch {
	case err != nil:
		return Quantity{}, errors.New("is too large")
	case value == 0:
		return Quantity{Text: "0"}, nil
	case binary > 0 && exact && value >= 1024:
		q.Text = spellBinary(value)
	case binary == 0 && strings.Trim(whole, "0") != "" && d.exponent >= nano && d.exponent%3 == 0 && !strings.HasSuffix(d.digits, "000"):
		q.Text = strings.TrimPrefix(text, "-") // Kubernetes' shortcut, by which "1.500G" keeps its spelling
	default:
		q.Text = spellDecimal(d, scientific)
	}
	if negative {
		q.Value, q.Text = -q.Value, "-"+q.Text
	}
	return q, nil
}

// readSuffix returns the powers of 1024 and of 10. The first is negative for a bad suffix.
func readSuffix(suffix string) (binary, exponent int, scientific bool) {
	if i := slices.Index(decimalSuffixes[:], suffix); i >= 0 {
		return 0, nano + 3*i, false
	}
	if exponent, err := strconv.Atoi(suffix[1:]); err == nil && suffix[0]|0x20 == 'e' && -maxExponent <= exponent && exponent <= maxExponent {
		return 0, exponent, true
	}
	return slices.Index(binarySuffixes[:], suffix), 0, false
}

func spellBinary(value int64) string {
	i := 0
	for ; value%1024 == 0; i++ {
		value /= 1024
	}
	return strconv.FormatInt(value, 10) + binarySuffixes[i]
}

func spellDecimal(d decimal, scientific bool) string {
	digits, _ := d.in(nano)
	exponent := nano
	for ; strings.HasSuffix(digits, "000"); exponent += 3 {
		digits = strings.TrimSuffix(digits, "000")
	}
	if scientific && exponent != 0 {
		return digits + "e" + strconv.Itoa(exponent)
	}
	return digits + decimalSuffixes[(exponent-nano)/3]
}
