package server

import "github.com/bridle/bridle/internal/server/webhook"

// couriers is called before any request is taken, so that a new target hears of the first run.
func (s *Server) couriers() ([]*webhook.Courier, error) {
	couriers := make([]*webhook.Courier, len(s.Webhooks))
	for i, target := range s.Webhooks {
		var err error
		if couriers[i], err = webhook.NewCourier(s.store, target, s.PublicURL, s.Log); err != nil {
			return nil, err
		}
	}
	return couriers, nil
}
