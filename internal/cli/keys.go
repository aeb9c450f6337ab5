package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

func (a *app) keysCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "keys",
		Short:   "Create, list and revoke the server's keys",
		Example: "  bridle keys create --role approver --name dana",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.createKeyCommand(), a.listKeysCommand(), a.revokeKeyCommand(), a.signOutCommand())
	return cmd
}

type createdKey struct {
	ID     string   `json:"id"`
	Key    string   `json:"key"`
	Name   string   `json:"name"`
	Role   string   `json:"role"`
	Agents []string `json:"agents,omitempty"`
}

func (a *app) createKeyCommand() *cobra.Command {
	var role, name string
	var agents []string
	cmd := &cobra.Command{
		Use:   "create --role ROLE --name NAME",
		Short: "Print a new key, which is stored as a hash and cannot be shown again",
		Long: "Print a new key, which is stored as a hash and cannot be shown again.\n" +
			"An app starts and reads runs and names the principal; an approver reads and decides; an admin does all;\n" +
			"metrics reads /metrics alone. A key with --agent reaches no other agent, nor what concerns the whole store.",
		Example: "  bridle keys create --role app --name storefront --agent refunds\n  bridle keys create --role approver --name dana",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := auth.CheckKey(role, name, agents); err != nil {
				return usageError(err)
			}
			s, err := a.openStore(cmd.Context(), true)
			if err != nil {
				return err
			}
			if err := a.warnOfUnknownAgents(cmd.Context(), s, agents); err != nil {
				return err
			}
			key, err := auth.CreateKey(s, role, name, agents...)
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, createdKey{ID: auth.IDOf(key), Key: key, Name: name, Role: role, Agents: agents})
			}
			a.out.linef("%s", key)
			return nil
		},
	}
	cmd.Flags().StringVar(&role, "role", "", "the key's `ROLE`: "+strings.Join(auth.KeyRoles, ", "))
	cmd.Flags().StringVar(&name, "name", "", "the `NAME` that is recorded with its decisions")
	cmd.Flags().StringArrayVar(&agents, "agent", nil, "limit it to the agent of this `NAME`; repeat for more (default every agent)")
	cmd.MarkFlagsOneRequired("role")
	cmd.MarkFlagsOneRequired("name")
	return a.withJSONFlag(cmd)
}

// warnOfUnknownAgents does not refuse, since a key is often made before its agent is first served. A misspelt name grants nothing.
func (a *app) warnOfUnknownAgents(ctx context.Context, s *store.Store, agents []string) error {
	known, err := s.AgentNames(ctx)
	if err != nil || len(known) == 0 {
		return err
	}
	for _, name := range agents {
		if !slices.Contains(known, name) {
			a.log.linef("%s %s knows no agent %q yet; %s", a.log.paint(yellow, "Warning:"), a.storeName(), name, texts.Remedy(name, known))
		}
	}
	return nil
}

func (a *app) listKeysCommand() *cobra.Command {
	return a.withJSONFlag(&cobra.Command{
		Use:     "list",
		Short:   "List the keys",
		Example: "  bridle keys list",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			keys, err := a.keys(cmd.Context())
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, append([]store.APIKey{}, keys...))
			}
			rows := [][]string{{"ID", "NAME", "ROLE", "AGENTS", "CREATED", "REVOKED"}}
			for _, key := range keys {
				revoked := ""
				if !key.RevokedAt.IsZero() {
					revoked = key.RevokedAt.Local().Format(time.DateTime)
				}
				agents := cmp.Or(strings.Join(key.Agents, ", "), "(all)")
				rows = append(rows, []string{key.ID, key.Name, key.Role, agents, key.CreatedAt.Local().Format(time.DateTime), revoked})
			}
			a.out.table(rows)
			return nil
		},
	})
}

func (a *app) keys(ctx context.Context) ([]store.APIKey, error) {
	s, err := a.openStoreToList(ctx)
	if s == nil {
		return nil, err
	}
	return s.Keys(ctx)
}

func (a *app) revokeKeyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "revoke ID",
		Short:   "End a key, and the tokens and sessions made with it, at once",
		Example: "  bridle keys revoke bk_x7k2m4qa",
		Args:    argCount(1, 1),
		RunE: a.onStore(func(_ context.Context, s *store.Store, args []string) error {
			id := auth.IDOf(args[0]) // A key that has leaked can be pasted whole.
			if err := s.RevokeKey(id); err != nil {
				return err
			}
			a.out.linef("%s is revoked.", id)
			return nil
		}),
	}
}

func (a *app) signOutCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sign-out NAME",
		Short: "End a person's console sessions, on every server",
		Long: "End a person's console sessions, on every server. NAME is their address or subject, their key's name, or group:NAME.\n" +
			"They can sign in again, so first remove them at the identity provider.",
		Example: "  bridle keys sign-out dana@example.com",
		Args:    argCount(1, 1),
		RunE: a.onStore(func(ctx context.Context, s *store.Store, args []string) error {
			ended, err := auth.SignOutPerson(ctx, s, args[0])
			if err != nil {
				return err
			}
			if ended == 0 {
				return fmt.Errorf("nobody is signed in to %s as %q; the server's log has the name of each who signs in at a provider", a.storeName(), args[0])
			}
			a.out.linef("Sessions ended: %d.", ended)
			return nil
		}),
	}
}
