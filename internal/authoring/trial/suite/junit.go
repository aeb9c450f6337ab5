package suite

import (
	"encoding/xml"
	"fmt"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is the report as JUnit XML. Each mutant that survived is a failure.
func (r Report) JUnit() ([]byte, error) {
	suite := junitSuite{Name: r.Agent, Failures: r.Failed}
	for _, test := range r.Tests {
		entry := junitCase{Name: test.Name, Class: r.Agent, Time: fmt.Sprintf("%.3f", test.Took.Seconds())}
		if len(test.Failures) > 0 {
			entry.Failure = &junitFailure{test.Failures[0], test.Place + "\n" + strings.Join(test.Failures, "\n")}
		}
		suite.Cases = append(suite.Cases, entry)
	}
	if r.Mutation != nil {
		for _, mutant := range r.Survivors {
			suite.Failures++
			suite.Cases = append(suite.Cases, junitCase{Name: mutant.Rule + ": " + mutant.Change, Class: r.Agent + ".mutants",
				Failure: &junitFailure{Message: "No test notices this change."}})
		}
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return append(append([]byte(xml.Header), text...), '\n'), err
}
