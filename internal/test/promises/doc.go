// Package promises holds no code, only the tests of promises P1 to P8 over the whole core.
//
// A hostile model, careless people, a failing backend and crashing processes act at random, two at a time, on the real
// loop, gate and store. An oracle that restates the policy in plain Go judges each write as it reaches the backend,
// and holds what customers are told against the backend's own record.
//
// consent_test.go has histories of its own for the user's yes and for P8, with one process at a time.
// permits_test.go has them for tools that the caller runs.
//
// A seed fixes the choices but not the order in which two processes reach the store, so a failure prints its history.
// For a longer search: go test ./internal/test/promises -seeds 2000
package promises
