CREATE TABLE admins (
  id text PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL,
  email_verified boolean NOT NULL DEFAULT false,
  image text,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX admins_email_key ON admins (email);

CREATE TABLE admin_credentials (
  id text PRIMARY KEY,
  admin_id text NOT NULL REFERENCES admins ON DELETE CASCADE ON UPDATE CASCADE,
  account_id text NOT NULL,
  provider_id text NOT NULL,
  password text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE admin_sessions (
  id text PRIMARY KEY,
  admin_id text NOT NULL REFERENCES admins ON DELETE CASCADE ON UPDATE CASCADE,
  token text NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  ip_address text,
  user_agent text,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX admin_sessions_token_key ON admin_sessions (token);

CREATE TABLE setup_links (
  hash text PRIMARY KEY,
  email text,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE login_attempts (
  key text PRIMARY KEY,
  count integer NOT NULL,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE cookie_secrets (
  id integer PRIMARY KEY,
  secret text NOT NULL
);

CREATE TABLE api_tokens (
  id serial PRIMARY KEY,
  name text NOT NULL,
  hash text NOT NULL,
  created_by text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  last_used_at timestamptz(3)
);
CREATE UNIQUE INDEX api_tokens_hash_key ON api_tokens (hash);

CREATE TABLE audit_log (
  id bigserial PRIMARY KEY,
  at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  actor text NOT NULL,
  method text NOT NULL,
  path text NOT NULL,
  detail text NOT NULL
);
CREATE INDEX audit_log_at_idx ON audit_log (at);

CREATE TABLE settings (
  key text PRIMARY KEY,
  value jsonb NOT NULL
);

CREATE TABLE overview_samples (
  at timestamptz(3) PRIMARY KEY,
  fetches integer NOT NULL,
  searches integer NOT NULL,
  search_ms double precision NOT NULL,
  documents integer,
  index_bytes bigint,
  queued integer
);
