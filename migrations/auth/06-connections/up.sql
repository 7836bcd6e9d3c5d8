-- A personal token or an OAuth client's access is a session too, so that whatever ends sessions ends these.
ALTER TABLE sessions ADD COLUMN read_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN plan_chat INTEGER NOT NULL DEFAULT 0;

CREATE TABLE oauth_clients (
    id            TEXT PRIMARY KEY,
    name          TEXT,
    -- One to a line.
    redirect_uris TEXT NOT NULL,
    expires_at    INTEGER NOT NULL
) STRICT;

CREATE TABLE oauth_codes (
    hash         BLOB PRIMARY KEY,
    user         TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    client       TEXT NOT NULL,
    label        TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    challenge    TEXT NOT NULL,
    resource     TEXT NOT NULL,
    read_only    INTEGER NOT NULL,
    -- The connection that it has been spent on.
    session      INTEGER,
    expires_at   INTEGER NOT NULL
) STRICT;

-- Every refresh token of a connection begins with the session's secret. Only the latest is kept.
CREATE TABLE oauth_connections (
    session      INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    client       TEXT NOT NULL,
    resource     TEXT NOT NULL,
    refresh_hash BLOB NOT NULL
) STRICT;

CREATE TABLE access_tokens (
    hash       BLOB NOT NULL UNIQUE,
    session    INTEGER NOT NULL REFERENCES oauth_connections ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX access_tokens_by_session ON access_tokens (session);
