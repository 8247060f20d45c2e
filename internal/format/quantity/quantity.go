// Package quantity reads Kubernetes quantities such as "1.5Gi", and respells
// them as Kubernetes does ("1536Mi").
package quantity

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Quantity is a parsed amount.
type Quantity struct {
	// Value is rounded away from zero.
	Value int64
	// Text is how Kubernetes writes it back.
	Text string
	// Reported is what Kubernetes' Quantity.Value returns. It differs from Value only for a
	// negative amount that takes big arithmetic, such as "-0.5Ti", where that method overflows.
	Reported int64
}

var (
	decimalSuffixes = [...]string{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"}
	binarySuffixes  = [...]string{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}

	errForm     = errors.New("is not a quantity such as 512Mi or 10G")
	errTooLarge = errors.New("is too large")
)

const (
	// nano is the power of ten that every amount is rounded up to.
	nano        = -9
	maxExponent = 100
	maxLength   = 64
)

// literal is a quantity as it was written.
type literal struct {
	negative bool
	// whole has no leading zeros, and may be empty.
	whole, fraction string
	// The suffix is a power of 1024 or of ten.
	binaryPower, decimalPower int
	scientific                bool
}

// Parse reads a quantity that fits an int64. With an error, the quantity is zero.
func Parse(text string) (Quantity, error) {
	text = strings.TrimSpace(text)
	written, ok := scan(text)
	if !ok {
		return Quantity{}, errForm
	}
	q, err := written.magnitude(written.nanos())
	if err != nil {
		return Quantity{}, err
	}
	isCapped := q.Value == math.MaxInt64 && written.binaryPower > 0
	if written.negative && q.Value != 0 {
		q = Quantity{Value: -q.Value, Text: "-" + q.Text}
	}
	q.Reported = q.Value
	if written.negative && !written.isSmall() && !isCapped {
		q.Reported = reportNegative(written.nanos())
	}
	if written.passesForCanonical() {
		q.Text = text
	}
	return q, nil
}

// Sum adds as Kubernetes does: fractions are kept, and the total has the kind of unit of the first amount that is
// not zero. It takes no negative amount.
func Sum(texts ...string) (string, error) {
	var leading literal
	total := new(big.Int)
	for _, text := range texts {
		written, ok := scan(text)
		if !ok || written.negative {
			return "", fmt.Errorf("%.40q %w", text, errForm)
		}
		if total.Sign() == 0 {
			leading = written
		}
		total.Add(total, written.nanos())
	}
	sum, err := leading.magnitude(total)
	if err != nil {
		return "", fmt.Errorf("the sum %w", err)
	}
	return sum.Text, nil
}

func scan(text string) (literal, bool) {
	var l literal
	unsigned := strings.TrimLeft(text, "+-")
	l.negative = strings.HasPrefix(text, "-")
	suffix := strings.TrimLeft(unsigned, "0123456789.")
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(unsigned, suffix), ".")
	l.whole, l.fraction = strings.TrimLeft(whole, "0"), fraction

	isNumber := whole+fraction != "" && !strings.Contains(fraction, ".") && len(text)-len(unsigned) <= 1
	knownSuffix := l.scanSuffix(suffix)
	return l, isNumber && knownSuffix && len(text) <= maxLength
}

func (l *literal) scanSuffix(suffix string) bool {
	if i := slices.Index(decimalSuffixes[:], suffix); i >= 0 {
		l.decimalPower = nano + 3*i
		return true
	}
	if i := slices.Index(binarySuffixes[:], suffix); i >= 0 {
		l.binaryPower = i
		return true
	}
	exponent, err := strconv.Atoi(suffix[1:])
	l.decimalPower, l.scientific = exponent, true
	return err == nil && strings.EqualFold(suffix[:1], "e") && -maxExponent <= exponent && exponent <= maxExponent
}

// nanos returns the amount in billionths, without its sign.
func (l literal) nanos() *big.Int {
	amount, _ := new(big.Int).SetString("0"+l.whole+l.fraction, 10) // scan let only digits through
	amount.Lsh(amount, uint(10*l.binaryPower))
	return shiftUp(amount, l.scale()-nano)
}

// scale is the power of ten that the last digit stands for.
func (l literal) scale() int { return l.decimalPower - len(l.fraction) }

// reportNegative cuts the billionths to 64 bits before it divides, and adds one for any remainder, as Kubernetes does.
func reportNegative(nanos *big.Int) int64 {
	const billion = 1e9
	lowBits := new(big.Int).And(nanos, new(big.Int).SetUint64(math.MaxUint64))
	wrapped := -int64(lowBits.Uint64())
	if wrapped%billion != 0 {
		return wrapped/billion + 1
	}
	return wrapped / billion
}

// magnitude returns an amount that has no sign, in the canonical spelling for the literal's kind of unit.
func (l literal) magnitude(nanos *big.Int) (Quantity, error) {
	value := shiftUp(nanos, nano)
	isWhole := shiftUp(value, -nano).Cmp(nanos) == 0
	switch {
	case value.Sign() == 0:
		return Quantity{Text: "0"}, nil
	case !value.IsInt64() && l.binaryPower > 0: // Kubernetes caps these
		return Quantity{Value: math.MaxInt64, Text: spellBinary(math.MaxInt64)}, nil
	case !value.IsInt64():
		return Quantity{}, errTooLarge
	case l.binaryPower > 0 && isWhole && value.Int64() >= 1024:
		return Quantity{Value: value.Int64(), Text: spellBinary(value.Int64())}, nil
	}
	return Quantity{Value: value.Int64(), Text: spellDecimal(nanos, l.scientific)}, nil
}

// shiftUp returns n times ten to the given power, rounded up.
func shiftUp(n *big.Int, power int) *big.Int {
	factor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(power, -power))), nil)
	if power >= 0 {
		return factor.Mul(factor, n)
	}
	quotient, remainder := new(big.Int).QuoRem(n, factor, new(big.Int))
	return quotient.Add(quotient, big.NewInt(int64(remainder.Sign())))
}

// passesForCanonical is Kubernetes' quick test for a text that needs no respelling. The test
// overlooks plus signs, leading zeros and some fractions, so "010Gi" and "1.500G" stay as they are.
func (l literal) passesForCanonical() bool {
	if l.whole == "" || !l.isSmall() {
		return false
	}
	if l.binaryPower > 0 {
		count, _ := strconv.ParseInt(l.whole, 10, 64) // a small one fits
		return count%8 != 0
	}
	return l.scale()%3 == 0 && !strings.HasSuffix(l.whole+l.fraction, "000")
}

// isSmall reports whether Kubernetes reads the text with no big arithmetic.
func (l literal) isSmall() bool {
	wholeDigits := max(len(l.whole), 1)
	if l.binaryPower > 0 {
		return l.fraction == "" && wholeDigits <= 14-3*l.binaryPower
	}
	const maxDigits = 18
	return wholeDigits+len(l.fraction) <= maxDigits && l.scale() >= nano
}

func spellBinary(value int64) string {
	power := 0
	for value%1024 == 0 {
		value /= 1024
		power++
	}
	return strconv.FormatInt(value, 10) + binarySuffixes[power]
}

func spellDecimal(nanos *big.Int, scientific bool) string {
	digits, exponent := nanos.String(), nano
	for strings.HasSuffix(digits, "000") {
		digits = strings.TrimSuffix(digits, "000")
		exponent += 3
	}
	if scientific && exponent != 0 {
		return digits + "e" + strconv.Itoa(exponent)
	}
	return digits + decimalSuffixes[(exponent-nano)/3]
}
