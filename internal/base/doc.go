// Package base holds packages that know nothing of runs: exact values, expressions, schemas, secrets, files and text.
package base
