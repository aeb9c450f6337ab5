package store

import "context"

// CountOpenApprovals is how many requests can still be answered.
func (s *Store) CountOpenApprovals(ctx context.Context) (count int, err error) {
	_, err = s.one(ctx, "SELECT count(*) FROM open_approvals WHERE expires_ms > $1 AND for_approver", []any{s.Now().UnixMilli()}, &count)
	return count, err
}
