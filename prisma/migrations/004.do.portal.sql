CREATE TABLE promotions (
  id serial PRIMARY KEY,
  title text NOT NULL,
  url text NOT NULL,
  description text NOT NULL,
  keywords text[],
  priority integer NOT NULL,
  starts_at timestamptz(3),
  ends_at timestamptz(3),
  views bigint NOT NULL DEFAULT 0,
  clicks bigint NOT NULL DEFAULT 0
);

CREATE TABLE searches (
  id bigserial PRIMARY KEY,
  at timestamptz(3) NOT NULL,
  query text NOT NULL,
  visitor smallint NOT NULL,
  on_page boolean NOT NULL,
  hits integer NOT NULL,
  showable boolean NOT NULL,
  took_ms real NOT NULL,
  clicks integer NOT NULL DEFAULT 0
);
CREATE INDEX searches_at_idx ON searches (at);

CREATE TABLE blocked_terms (
  id serial PRIMARY KEY,
  term text NOT NULL
);
CREATE UNIQUE INDEX blocked_terms_term_key ON blocked_terms (term);
