package cli

import (
	"cmp"
	"errors"
	"os"
	"os/user"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// count is a flag that takes a whole number above 0.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (*count) Type() string     { return "N" }

func (c *count) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return errors.New("give a whole number, 1 or more")
	}
	*c = count(n)
	return nil
}

// principalFlag is --as.
type principalFlag event.Principal

func (p *principalFlag) String() string { return p.ID }
func (*principalFlag) Type() string     { return "ID" }

func (p *principalFlag) Set(text string) error {
	principal, err := event.ParsePrincipal(text)
	*p = principalFlag(principal)
	return err
}

// jsonFlag is a flag that takes a JSON value.
type jsonFlag exact.Value

func (*jsonFlag) String() string { return "" }
func (*jsonFlag) Type() string   { return "JSON" }

func (j *jsonFlag) Set(text string) error {
	value, err := exact.Parse(text)
	*j = jsonFlag(value)
	return err
}

func byFlag(cmd *cobra.Command, person *event.Person) {
	cmd.Flags().StringVar(&person.By, "by", "", "your `NAME`, which is recorded as unverified (default your login name)")
}

func personFlags(cmd *cobra.Command, person *event.Person) {
	byFlag(cmd, person)
	cmd.Flags().StringVar(&person.Note, "note", "", "`TEXT` for the record")
}

// answerFlags are for a person's answer on a call.
func answerFlags(cmd *cobra.Command, person *event.Person) {
	personFlags(cmd, person)
	cmd.Flag("note").Usage += ", which the model is told too"
}

// withLoginName gives a person who typed no name their login name.
func withLoginName(person event.Person) event.Person {
	if current, err := user.Current(); err == nil {
		person.By = cmp.Or(person.By, current.Username)
	}
	person.By = cmp.Or(person.By, os.Getenv("USER"), "unknown")
	return person
}
