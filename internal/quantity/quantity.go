// Package quantity reads Kubernetes quantities such as "1.5Gi", and respells
// them as Kubernetes does ("1536Mi").
package quantity

import (
	"errors"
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
)

func power(base, exponent int) *big.Rat {
	n := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(max(exponent, -exponent))), nil)
	if exponent < 0 {
		return new(big.Rat).SetFrac(big.NewInt(1), n)
	}
	return new(big.Rat).SetInt(n)
}

// Parse reads a quantity that fits an int64.
func Parse(text string) (Quantity, error) {
	text = strings.TrimSpace(text)
	suffix := strings.TrimLeft(text, "+-0123456789.")
	number := strings.TrimSuffix(text, suffix)
	value, ok := new(big.Rat).SetString(number[:min(len(number), maxLength)])
	if !ok || len(text) > maxLength {
		return Quantity{}, errForm
	}
	binary, exponent, scientific := slices.Index(binarySuffixes[:], suffix), 0, false
	if i := slices.Index(decimalSuffixes[:], suffix); i >= 0 {
		exponent = nano + 3*i
	} else if binary > 0 {
		value.Mul(value, power(1024, binary))
	} else {
		var err error
		exponent, err = strconv.Atoi(suffix[1:])
		if scientific = suffix[0]|0x20 == 'e'; !scientific || err != nil || exponent > maxExponent || exponent < -maxExponent {
			return Quantity{}, errForm
		}
	}
	value.Mul(value, power(10, exponent))
	whole := roundOut(value)
	if !whole.IsInt64() || whole.Int64() == math.MinInt64 {
		return Quantity{}, errors.New("is too large")
	}
	q := Quantity{Value: whole.Int64()}
	switch {
	case value.Sign() == 0:
		q.Text = "0"
	case binary > 0 && value.IsInt() && max(q.Value, -q.Value) >= 1024:
		q.Text = spellBinary(q.Value)
	case binary <= 0 && looksCanonical(number, exponent):
		q.Text = text
	default:
		q.Text = spellDecimal(value, scientific)
	}
	return q, nil
}

// looksCanonical is Kubernetes' shortcut, by which "1.500G" keeps its spelling.
func looksCanonical(number string, exponent int) bool {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(number, "+-"), ".")
	whole = strings.TrimLeft(whole, "0")
	scale := exponent - len(fraction)
	return whole != "" && len(whole+fraction) <= maxExponent && scale >= nano && scale%3 == 0 && !strings.HasSuffix(whole+fraction, "000")
}

func roundOut(r *big.Rat) *big.Int {
	quotient, remainder := new(big.Int).QuoRem(r.Num(), r.Denom(), new(big.Int))
	return quotient.Add(quotient, big.NewInt(int64(remainder.Sign())))
}

func spellBinary(value int64) string {
	i := 0
	for ; value%1024 == 0; i++ {
		value /= 1024
	}
	return strconv.FormatInt(value, 10) + binarySuffixes[i]
}

func spellDecimal(value *big.Rat, scientific bool) string {
	digits, exponent := roundOut(new(big.Rat).Mul(value, power(10, -nano))).String(), nano
	for ; strings.HasSuffix(digits, "000"); exponent += 3 {
		digits = strings.TrimSuffix(digits, "000")
	}
	if scientific && exponent != 0 {
		return digits + "e" + strconv.Itoa(exponent)
	}
	return digits + decimalSuffixes[(exponent-nano)/3]
}
