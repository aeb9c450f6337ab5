// Package test holds what never ships: helpers that tests share, and the tests that span packages.
package test
