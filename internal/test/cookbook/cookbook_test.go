package cookbook_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/testkit"
)

// recipe is the YAML under one heading of the cookbook.
type recipe struct{ agent, guards string }

var tastings = map[string]func(*kitchen){
	"Wait for the customer's yes":     waitForYes,
	"Work on outside text":            outsideText,
	"A record with one risky field":   riskyField,
	"Own records only":                ownRecords,
	"Identify by lookup":              identifyByLookup,
	"Sensitive fields":                sensitiveFields,
	"An amount set by the gate":       amountSetByGate,
	"A threshold":                     threshold,
	"A daily budget":                  dailyBudget,
	"A count per hour":                countPerHour,
	"Once per conversation":           oncePerConversation,
	"Look before you write":           lookBeforeWriting,
	"Business hours":                  businessHours,
	"Recipients as typed by the user": typedRecipients,
	"Stricter rules at a low score":   lowScore,
	"Shared rules and named values":   sharedRules,
	"An organisation-wide guard":      organisationGuard,
	"A shadow guard":                  shadowGuard,
	"Confirm a write in doubt":        confirmInDoubt,
	"Idempotent writes":               idempotentWrites,
	"A lock on a shared resource":     sharedLock,
}

var codeBlock = regexp.MustCompile("(?s)```\\w*\n(.*?)```")

func readPage(t *testing.T, name string) string {
	page, err := os.ReadFile("../../../docs/" + name)
	testkit.Check(t, err)
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func readRecipes(t *testing.T) map[string]recipe {
	recipes := map[string]recipe{}
	for i, section := range strings.Split(readPage(t, "cookbook.md"), "\n## ") {
		title, _, _ := strings.Cut(section, "\n")
		r := recipes[title]
		for _, block := range codeBlock.FindAllStringSubmatch(section, -1) {
			file := &r.agent
			if strings.HasPrefix(block[1], "# guards.yaml") {
				file = &r.guards
			}
			if *file != "" {
				t.Fatalf("%q has a block that no test would load; give it a heading of its own", title)
			}
			*file = block[1]
		}
		if i > 0 || r != (recipe{}) {
			recipes[title] = r
		}
	}
	return recipes
}

func TestRecipes(t *testing.T) {
	t.Setenv("SHOP_URL", "http://shop.invalid") // Never contacted: every tool is a stub.
	recipes := readRecipes(t)
	for title := range recipes {
		if tastings[title] == nil {
			t.Errorf("the recipe %q has no test; add one to tastings", title)
		}
	}
	for title, taste := range tastings {
		t.Run(title, func(t *testing.T) {
			if recipes[title].agent == "" {
				t.Fatal("the cookbook has no such recipe")
			}
			k := newKitchen(t)
			k.cook(recipes[title])
			taste(k)
		})
	}
}
