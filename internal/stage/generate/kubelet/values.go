package kubelet

import (
	"cmp"
	"encoding/json"
	"errors"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// duration is read as "300s" and written as "5m0s".
type duration time.Duration

func (d *duration) UnmarshalJSON(data []byte) error {
	var text string
	_ = json.Unmarshal(data, &text) // anything but a string fails below
	parsed, err := time.ParseDuration(text)
	if err != nil {
		return errors.New(`is not a duration such as "30s" or "5m"`)
	}
	*d = duration(parsed)
	return nil
}

func (d duration) MarshalJSON() ([]byte, error) { return json.Marshal(time.Duration(d).String()) }

// flushFrequency is a duration or a count of nanoseconds, and is written the way it was read.
type flushFrequency struct {
	Value  duration
	AsText bool
}

func (f *flushFrequency) UnmarshalJSON(data []byte) error {
	f.AsText = json.Unmarshal(data, (*int64)(&f.Value)) != nil
	if f.AsText {
		return f.Value.UnmarshalJSON(data)
	}
	return nil
}

func (f flushFrequency) MarshalJSON() ([]byte, error) {
	if f.AsText {
		return f.Value.MarshalJSON()
	}
	return json.Marshal(int64(f.Value))
}

// amount is a quantity in its canonical spelling.
type amount string

func (a *amount) UnmarshalJSON(data []byte) error {
	var text manifests.Amount
	if err := text.UnmarshalJSON(data); err != nil {
		return err
	}
	q, err := quantity.Parse(string(text))
	*a = amount(q.Text)
	return err
}

func (a amount) MarshalJSON() ([]byte, error) { return json.Marshal(cmp.Or(string(a), "0")) }

// timestamp is read in any zone, and written in UTC to the second.
type timestamp string

func (t *timestamp) UnmarshalJSON(data []byte) error {
	var parsed time.Time
	if parsed.UnmarshalJSON(data) != nil {
		return errors.New(`is not a time such as "2026-01-02T15:04:05Z"`)
	}
	*t = timestamp(parsed.UTC().Format(time.RFC3339))
	return nil
}
