// Package sarif puts findings in the form of SARIF 2.1.0, which code-scanning services read.
package sarif

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Log is a SARIF file.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver struct {
			Name    string `json:"name"`
			Version string `json:"version"`
			Rules   []rule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []result `json:"results"`
}

type text struct {
	Text string `json:"text"`
}

type rule struct {
	ID               string `json:"id"`
	ShortDescription text   `json:"shortDescription"`
}

type result struct {
	RuleID    string           `json:"ruleId"`
	Level     finding.Severity `json:"level"`
	Message   text             `json:"message"`
	Locations []location       `json:"locations,omitempty"`
}

type location struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

// stdinURI stands for standard input, which has no path.
const stdinURI = "stdin"

// Of returns the log of one run of the given version of the tool. Findings call standard input stdinName.
func Of(findings finding.List, version, stdinName string) Log {
	r := run{Results: []result{}}
	driver := &r.Tool.Driver
	driver.Name, driver.Version = "bootstrap-render", version
	for _, entry := range report.Catalog() {
		driver.Rules = append(driver.Rules, rule{entry.Code, text{entry.Summary}})
	}
	for _, f := range findings {
		one := result{RuleID: f.Code, Level: f.Severity, Message: text{messageOf(f)}}
		if f.File != "" {
			var at location
			at.Physical.Artifact.URI = uriOf(f.File, stdinName)
			at.Physical.Region.StartLine = f.Line
			one.Locations = []location{at}
		}
		r.Results = append(r.Results, one)
	}
	return Log{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []run{r}}
}

func messageOf(f finding.Finding) string {
	parts := slices.DeleteFunc([]string{f.Object, f.Field, f.Message}, func(part string) bool { return part == "" })
	message := strings.Join(parts, ": ")
	if f.Remedy != "" {
		message += "; " + f.Remedy
	}
	return message
}

func uriOf(file, stdinName string) string {
	if file == stdinName {
		return stdinURI
	}
	uri := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/") // a Windows path starts with its drive
	}
	return uri.String()
}
