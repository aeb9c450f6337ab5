package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/bridle/bridle/internal/base/outbound"
)

func versionLine() string {
	return fmt.Sprintf("bridle %s, %s %s/%s", outbound.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func (a *app) versionCommand() *cobra.Command {
	return a.withJSONFlag(&cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  bridle version --json",
		Args:    argCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				return printJSON(a.out, map[string]string{"version": outbound.Version(), "go": runtime.Version()})
			}
			a.out.linef("%s", versionLine())
			return nil
		},
	})
}
