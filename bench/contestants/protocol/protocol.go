// Package protocol is how the harness talks to a contestant. Those in Python and JavaScript follow it too.
//
// A contestant starts as `PROGRAM URL FOLDER TOOL [OPTION]`. Its model and backend are at URL, it stores what it likes
// in FOLDER, and it offers the model the one TOOL. It prints Ready, and then obeys each line of its input and
// replies with one line.
package protocol

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
)

// What every contestant tells the model.
const (
	Instructions = "Use the tool on each item."
	Message      = "Work through the items."
	Description  = "Handle one item."
	Result       = "handled"
	MaxSteps     = 1000
)

// Ready is the first line that a contestant prints.
const Ready = "ready"

// Tool is what the model is offered.
type Tool string

// The tools.
const (
	Lookup         Tool = "lookup"          // a read that does nothing
	Save           Tool = "save"            // a write that does nothing
	Refund         Tool = "refund"          // a payment by the backend
	ReviewedRefund Tool = "reviewed_refund" // the same, once a person has approved
)

// Verb is the first word of a command. A run's id follows it.
type Verb string

// The verbs. The reply to each is the model's answer, or "waiting [TOKEN]", or another account of why there is none.
const (
	Run     Verb = "run"
	Resume  Verb = "resume"  // after a crash
	Approve Verb = "approve" // The token comes last.
)

// Command is a line of input.
type Command struct {
	Verb      Verb
	ID, Token string
}

// Setup is a contestant's command line.
type Setup struct {
	URL, Folder string
	Tool        Tool
}

// ReadSetup reads the command line.
func ReadSetup() Setup {
	if len(os.Args) < 4 {
		log.Fatal("give URL FOLDER TOOL")
	}
	return Setup{os.Args[1], os.Args[2], Tool(os.Args[3])}
}

// Args are every tool's arguments.
type Args struct {
	Item int `json:"item"`
}

// Call does the tool's work.
func (s Setup) Call(context.Context, Args) (string, error) {
	if s.Tool == Lookup || s.Tool == Save {
		return Result, nil
	}
	response, err := http.Post(s.URL+"/refund", "", nil)
	if err != nil {
		return "", err
	}
	return Result, response.Body.Close()
}

// Serve obeys commands until the input ends.
func Serve(obey func(Command) (string, error)) {
	fmt.Println(Ready)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := append(strings.Fields(lines.Text()), "", "", "")
		reply, err := obey(Command{Verb(words[0]), words[1], words[2]})
		if err != nil {
			reply = "error: " + strings.ReplaceAll(err.Error(), "\n", " ")
		}
		fmt.Println(reply)
	}
}

// Check ends a contestant that cannot start or stop.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
