// Package authoring holds the tools for whoever writes an agent file: to explain it, to write its instructions, to import
// tools into it, and to put its policy on trial.
package authoring
