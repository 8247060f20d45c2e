// Package sarif puts findings in the form of SARIF 2.1.0, which code-scanning services read.
package sarif

import (
	"net/url"
	"path/filepath"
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

// Of returns the log of one run of the given version of the tool.
func Of(findings finding.List, version string) Log {
	r := run{Results: []result{}}
	driver := &r.Tool.Driver
	driver.Name, driver.Version = "bootstrap-render", version
	for _, entry := range report.Catalog() {
		driver.Rules = append(driver.Rules, rule{string(entry.Code), text{entry.Summary}})
	}
	for _, f := range findings {
		message := strings.TrimLeft(strings.ReplaceAll(f.Object+": "+f.Field+": ", ": : ", ": "), ": ") + f.Message + "; " + f.Remedy
		one := result{RuleID: f.Code, Level: f.Severity, Message: text{message}}
		if f.File != "" {
			uri := url.URL{Path: filepath.ToSlash(f.File)}
			if filepath.IsAbs(f.File) {
				uri.Scheme = "file"
			}
			var at location
			at.Physical.Artifact.URI, at.Physical.Region.StartLine = uri.String(), f.Line
			one.Locations = []location{at}
		}
		r.Results = append(r.Results, one)
	}
	return Log{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []run{r}}
}
