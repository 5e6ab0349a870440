-- These tables have no foreign keys: rows arrive by the thousand, and every writer holds one lock
-- (lib/frontier/transaction.ts). The id of a URL or a host is a 53-bit hash of it.

CREATE TABLE seeds (
  id SERIAL PRIMARY KEY,
  url TEXT NOT NULL,
  landings TEXT[] DEFAULT ARRAY[]::TEXT[],
  scope TEXT NOT NULL DEFAULT 'path',
  depth INTEGER NOT NULL DEFAULT 1,
  include TEXT[] DEFAULT ARRAY[]::TEXT[],
  exclude TEXT[] DEFAULT ARRAY[]::TEXT[],
  page_limit INTEGER NOT NULL DEFAULT 1000000,
  page_count INTEGER NOT NULL DEFAULT 0,
  schedule TEXT,
  next_run_at TIMESTAMPTZ(3),
  delay_ms INTEGER,
  connections INTEGER,
  headers JSONB NOT NULL DEFAULT '{}',
  paused BOOLEAN NOT NULL DEFAULT false,
  removed BOOLEAN NOT NULL DEFAULT false,
  review_from BIGINT,
  refetch INTEGER NOT NULL DEFAULT 0,
  revision SERIAL NOT NULL,
  created_at TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX seeds_url_key ON seeds (url) WHERE NOT removed;

CREATE TABLE hosts (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL,
  due_at TIMESTAMPTZ(3),
  not_before TIMESTAMPTZ(3),
  last_request_at TIMESTAMPTZ(3),
  lease UUID,
  lease_until TIMESTAMPTZ(3),
  queued_until TIMESTAMPTZ(3),
  failures INTEGER NOT NULL DEFAULT 0,
  problem TEXT,
  problem_detail TEXT,
  suspects INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX hosts_due_at_idx ON hosts (due_at);

CREATE TABLE robots_files (
  origin TEXT PRIMARY KEY,
  rules JSONB NOT NULL,
  fetched_at TIMESTAMPTZ(3) NOT NULL
);

CREATE TABLE frontier (
  id BIGINT PRIMARY KEY,
  url TEXT NOT NULL,
  host_id BIGINT NOT NULL,
  seed_id INTEGER,
  kind TEXT NOT NULL DEFAULT 'page',
  state TEXT NOT NULL,
  reason TEXT NOT NULL,
  detail TEXT,
  depth INTEGER NOT NULL DEFAULT 0,
  hops INTEGER NOT NULL DEFAULT 0,
  redirects INTEGER NOT NULL DEFAULT 0,
  suspicion INTEGER NOT NULL DEFAULT 0,
  due_at TIMESTAMPTZ(3),
  fetched_at TIMESTAMPTZ(3),
  status INTEGER,
  failures INTEGER NOT NULL DEFAULT 0,
  etag TEXT,
  last_modified TEXT,
  digest BIGINT,
  gist BIGINT,
  target_id BIGINT,
  unlinked BOOLEAN NOT NULL DEFAULT false,
  changes REAL NOT NULL DEFAULT 0,
  watched_days REAL NOT NULL DEFAULT 0,
  announced BOOLEAN NOT NULL DEFAULT false,
  false_alarms INTEGER NOT NULL DEFAULT 0,
  history JSONB NOT NULL DEFAULT '[]'
);
CREATE INDEX frontier_host_id_due_at_idx ON frontier (host_id, due_at);
CREATE INDEX frontier_seed_id_state_reason_idx ON frontier (seed_id, state, reason);
CREATE INDEX frontier_fetched_at_idx ON frontier (fetched_at) WHERE fetched_at IS NOT NULL;
CREATE INDEX frontier_digest_idx ON frontier (digest) WHERE digest IS NOT NULL;
CREATE INDEX frontier_gist_idx ON frontier (gist) WHERE gist IS NOT NULL;
CREATE INDEX frontier_target_id_idx ON frontier (target_id) WHERE target_id IS NOT NULL;

CREATE TABLE links (
  source_id BIGINT PRIMARY KEY,
  targets BIGINT[],
  anchors TEXT[]
);
CREATE INDEX links_targets_idx ON links USING GIN (targets);
