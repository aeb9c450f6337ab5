package webhook

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/store"
)

const (
	timeout = 15 * time.Second
	// maxAnswerBytes is enough for the name of an error.
	maxAnswerBytes = 4 << 10
)

// retryDelays[i] follows the failure of attempt i+1. The early ones are short, because a person is waiting for an approval.
var retryDelays = []time.Duration{time.Second, 5 * time.Second, 30 * time.Second, 5 * time.Minute, 30 * time.Minute,
	2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 24 * time.Hour, 24 * time.Hour}

// attempt sends a delivery once, and notes what came of it. Its error is the store's.
func (c *Sender) attempt(ctx context.Context, delivery store.Delivery) error {
	id, err := c.store.Alias("webhook id", fmt.Sprint(delivery.Run, " ", delivery.Seq))
	if err != nil {
		return err
	}
	id = "msg_" + id
	answer, err := c.send(ctx, id, delivery)
	switch {
	case answer.OK(), errors.Is(err, store.ErrNotFound):
		return c.store.RemoveDelivery(delivery)
	case ctx.Err() != nil:
		return c.store.RetryDelivery(delivery, 0) // The next server sends it at once.
	case answer.Status != 0:
		err = c.target.failure(answer)
	}
	log := c.log.With("id", id, "run", delivery.Run, "attempts", delivery.Attempts, "error", err)
	if errors.Is(err, errPermanent) {
		log.Error("a webhook was refused, and will not be sent again")
		return c.store.RemoveDelivery(delivery)
	}
	c.backOff(answer)
	if delivery.Attempts > len(retryDelays) {
		log.Error("a webhook was given up")
		return c.store.RemoveDelivery(delivery)
	}
	pause := retryDelays[delivery.Attempts-1]
	pause = max(pause+rand.N(pause/10), answer.Wait)
	log.Warn("a webhook failed, and will be sent again", "seconds", int(pause.Seconds()))
	return c.store.RetryDelivery(delivery, pause)
}

func (c *Sender) send(ctx context.Context, id string, delivery store.Delivery) (outbound.Answer, error) {
	m, err := c.read(ctx, delivery)
	if err != nil {
		return outbound.Answer{}, err
	}
	header, body, err := c.target.encode(id, m, c.store.Now())
	if err != nil {
		return outbound.Answer{}, err
	}
	header.Set("Content-Type", "application/json")
	return outbound.Post(ctx, outbound.Request{URL: c.target.url, Header: header, Body: body, Timeout: timeout, MaxAnswer: maxAnswerBytes})
}

// backOff holds back the other deliveries too, where an answer speaks for the whole receiver.
func (c *Sender) backOff(answer outbound.Answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch answer.Status {
	case http.StatusGone:
		c.gone = true
		c.log.Error("the receiver says that it is gone, so it is sent nothing more until the server restarts")
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		if until := c.store.Now().Add(max(answer.Wait, time.Second)); until.After(c.pausedUntil) {
			c.pausedUntil = until
		}
	}
}
