-- Time ------------------------------------------------------------------------------------------------------------

-- Every server beats twice a second. A longer silence than this is an outage, and is given back whole.
CREATE FUNCTION outage_ms(beat_at timestamptz) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN now() - beat_at > interval '2 seconds'
                THEN (extract(epoch FROM now() - beat_at) * 1000)::bigint ELSE 0 END
$$;

CREATE TABLE heartbeat (
    only_row    boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    beat_at     timestamptz NOT NULL,
    downtime_ms bigint NOT NULL
);
INSERT INTO heartbeat (beat_at, downtime_ms) VALUES (now(), 0);

-- Deadlines count in uptime_ms. It leaves out an outage even before the next beat has recorded it.
CREATE VIEW clock AS
SELECT now() AS wall, downtime_ms, floor(extract(epoch FROM now()) * 1000)::bigint - downtime_ms AS uptime_ms
FROM (SELECT downtime_ms + outage_ms(beat_at) AS downtime_ms FROM heartbeat LIMIT 1) beat;

CREATE TABLE secrets (
    name  text PRIMARY KEY,
    value bytea NOT NULL
);

-- Players ---------------------------------------------------------------------------------------------------------

-- A deleted player keeps a row with no name, so that a rated match against them can still be settled.
CREATE TABLE players (
    id            uuid PRIMARY KEY,
    name          text,
    name_key      text UNIQUE,
    shape_key     text UNIQUE,
    password_hash text,
    created_at    timestamptz NOT NULL DEFAULT now(),
    rating        float8 NOT NULL DEFAULT 1500,
    deviation     float8 NOT NULL DEFAULT 500,
    rated_matches bigint NOT NULL DEFAULT 0,
    matches       bigint NOT NULL DEFAULT 0,
    wins          bigint NOT NULL DEFAULT 0,
    captures      bigint NOT NULL DEFAULT 0,
    faces         bigint[] NOT NULL DEFAULT '{0,0,0,0,0,0}'
);
CREATE INDEX players_leaderboard ON players (rating, id) WHERE rated_matches > 0 AND name IS NOT NULL;

-- One signed-in device. The previous refresh token works until its successor is used, for a retry.
CREATE TABLE sessions (
    id            uuid PRIMARY KEY,
    player_id     uuid NOT NULL REFERENCES players,
    token_hash    bytea NOT NULL,
    previous_hash bytea,
    expires_at    timestamptz NOT NULL
);
CREATE INDEX sessions_of_player ON sessions (player_id);
CREATE INDEX sessions_expiry ON sessions (expires_at);

-- Matches ---------------------------------------------------------------------------------------------------------

-- The cache of a match's log. setup and state are JSON, kept as text so that a move does not pay for parsing it here.
-- An ordinary move changes no indexed column, and the free space lets it stay on its page. What it leaves alone comes
-- first, which keeps that out of the WAL. status has no CHECK, which PostgreSQL would parse anew at every move.
CREATE TABLE matches (
    id             uuid PRIMARY KEY,
    created_at     timestamptz NOT NULL,
    public         boolean NOT NULL,
    rated          boolean NOT NULL,
    quick          boolean NOT NULL,
    status         text NOT NULL,
    open_kind      bytea,
    people         uuid[] NOT NULL,
    setup          text NOT NULL,
    revision       bigint NOT NULL,
    deadline       bigint,
    wake_at        bigint,  -- no later than the next thing that falls due
    version        integer NOT NULL,
    awaited_player uuid,
    state          text NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX matches_due ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX matches_public ON matches (created_at, id) WHERE public;
CREATE INDEX matches_public_by_status ON matches (status, created_at, id) WHERE public;
CREATE INDEX matches_open ON matches (open_kind, created_at) WHERE open_kind IS NOT NULL;
-- Of two players who find no quick match and both make one, one fails here and then joins the other.
CREATE UNIQUE INDEX matches_one_quick_a_kind ON matches (open_kind) WHERE quick AND open_kind IS NOT NULL;

-- The log of a running match: a row for each commit that added events.
CREATE TABLE log_entries (
    match_id uuid NOT NULL,
    last_seq integer NOT NULL,
    entry    text NOT NULL,
    PRIMARY KEY (match_id, last_seq)
) WITH (autovacuum_vacuum_scale_factor = 0.05);

-- The log of an ended match: the same entries, a line each, gzipped.
CREATE TABLE packed_logs (
    match_id uuid PRIMARY KEY REFERENCES matches,
    entries  bytea NOT NULL
);
ALTER TABLE packed_logs ALTER entries SET STORAGE EXTERNAL;

-- Each player's list of matches. created_at and public are copies, so that a page is one index range.
CREATE TABLE participants (
    player_id  uuid NOT NULL,
    created_at timestamptz NOT NULL,
    match_id   uuid NOT NULL,
    public     boolean NOT NULL,
    standing   text NOT NULL CHECK (standing IN ('invited', 'waiting', 'playing', 'finished', 'cancelled')),
    PRIMARY KEY (player_id, created_at, match_id)
);
CREATE INDEX participants_by_standing ON participants (player_id, standing, created_at, match_id);
CREATE INDEX participants_public ON participants (player_id, created_at, match_id) WHERE public;

CREATE TABLE idempotency_keys (
    player_id    uuid NOT NULL,
    key          text NOT NULL,
    request_hash bytea NOT NULL,
    match_id     uuid NOT NULL,
    expires_at   timestamptz NOT NULL DEFAULT now() + interval '7 days',
    PRIMARY KEY (player_id, key)
);
CREATE INDEX idempotency_keys_expiry ON idempotency_keys (expires_at);

-- What follows from a move ------------------------------------------------------------------------------------------

-- Ended matches whose log is still to be packed, and whose ratings and totals are still to be applied.
CREATE TABLE settlements (
    match_id uuid PRIMARY KEY,
    due_at   timestamptz NOT NULL DEFAULT now()
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE INDEX settlements_due ON settlements (due_at);

-- Notices as written with the move.
CREATE TABLE outbox (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now(),
    match_id   uuid NOT NULL,
    player_id  uuid NOT NULL,
    body       text NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- Notices as streams read them. One writer at a time numbers them, so ids become visible in order.
CREATE TABLE notices (
    player_id  uuid NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    expires_at timestamptz NOT NULL DEFAULT now() + interval '1 hour',
    body       text NOT NULL,
    PRIMARY KEY (player_id, id)
);
CREATE INDEX notices_expiry ON notices (expires_at);

CREATE TABLE webhooks (
    id         uuid PRIMARY KEY,
    player_id  uuid NOT NULL REFERENCES players,
    url        text NOT NULL,
    secret     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (player_id, url)
);

CREATE TABLE deliveries (
    id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    body       text NOT NULL,
    attempts   integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    due_at     timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX deliveries_due ON deliveries (due_at);
CREATE INDEX deliveries_of_webhook ON deliveries (webhook_id);
