-- Times are Unix seconds.

CREATE TABLE users (
    id              TEXT PRIMARY KEY,
    email           TEXT NOT NULL UNIQUE,
    name            TEXT NOT NULL,
    admin           INTEGER NOT NULL,
    -- 'deleting' is the intent, kept until the person's shows are gone.
    status          TEXT NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'disabled', 'deleting')),
    -- Made by signing up, and so on the free tier.
    free            INTEGER NOT NULL DEFAULT 0,
    -- The one they chose, and the one they last signed in with.
    language        TEXT,
    usual_language  TEXT,
    -- The number of the show that they opened last.
    open_show       INTEGER,
    -- What they may spend a month on their own key, in billionths of a dollar.
    claude_cap      INTEGER,
    had_demo        INTEGER NOT NULL DEFAULT 0,
    created_at      INTEGER NOT NULL,
    last_sign_in_at INTEGER,
    last_active_at  INTEGER
) STRICT;
CREATE INDEX users_being_deleted ON users (id) WHERE status = 'deleting';

CREATE TABLE invites (
    email      TEXT PRIMARY KEY,
    admin      INTEGER NOT NULL,
    language   TEXT,
    -- The mail that is still owed for it, 'invite' or 'admitted', and the id under which that goes once.
    letter     TEXT,
    mail_id    TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- An address has one code at a time.
CREATE TABLE codes (
    email         TEXT PRIMARY KEY,
    hash          BLOB NOT NULL,
    issued_at     INTEGER NOT NULL,
    wrong_guesses INTEGER NOT NULL DEFAULT 0,
    spent         INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What rate limits count. The subject is hashed, since it may be an address that we promised not to keep.
CREATE TABLE attempts (
    subject BLOB NOT NULL,
    at      INTEGER NOT NULL
) STRICT;
CREATE INDEX attempts_by_subject ON attempts (subject, at);

-- Browsers' sessions and devices' tokens.
CREATE TABLE sessions (
    tag        INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL UNIQUE,
    user       TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    ip         TEXT,
    created_at INTEGER NOT NULL,
    used_at    INTEGER,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_user ON sessions (user);

-- Entries outlive the accounts they name.
CREATE TABLE audit (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL,
    actor  TEXT,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    detail TEXT NOT NULL,
    ip     TEXT
) STRICT;
CREATE INDEX audit_by_time ON audit (at);
